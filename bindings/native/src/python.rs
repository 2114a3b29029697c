//! The extension module for Python. build/python writes its calls, and the classes that it fills.

use std::any::Any;
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyList, PySlice, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt as _, intern};

use crate::error::*;
use crate::fit::FitFile;
use crate::program::Program;
use crate::runtime::*;
use crate::scores::*;
use crate::script::*;
use crate::translation::*;
use crate::twins::*;
use crate::values::{Count, TextSpan};

/// Far more than any value of the engine's has.
const DEEPEST_LIST: u32 = 16;

type Value<'py> = Bound<'py, PyAny>;

/// A type that has a counterpart in Python.
trait Crosses: Sized {
    fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>>;

    /// The default refuses, for the types that only ever go to Python.
    fn from_python(value: &Value<'_>) -> PyResult<Self> {
        Err(expected("nothing", value))
    }
}

/// A type that calls take by reference, and what holds it meanwhile.
trait Lent {
    type Owned;
}

impl Lent for str {
    type Owned = String;
}

fn expected(kind: &str, value: &Value<'_>) -> PyErr {
    let found = value.get_type().name().map_or(String::new(), |it| it.to_string());
    PyTypeError::new_err(format!("expected {kind}, not {found}"))
}

/// Converts the argument or the field called `name`, which a refusal then begins with.
fn named<T: Crosses>(name: &str, value: &Value<'_>) -> PyResult<T> {
    let py = value.py();
    T::from_python(value).map_err(|error| match format!("{name}: {}", error.value(py)) {
        words if error.is_instance_of::<PyTypeError>(py) => PyTypeError::new_err(words),
        _ if error.is_instance_of::<PyOverflowError>(py) => {
            PyValueError::new_err(format!("{name}: the number is out of range"))
        }
        _ => error,
    })
}

/// A class of `wodloop._api`, which is looked up when it is first needed.
struct Class {
    name: &'static str,
    fields: &'static [&'static str],
    found: PyOnceLock<(Py<PyType>, Vec<Py<PyString>>)>,
}

impl Class {
    fn find(&self, py: Python<'_>) -> PyResult<&(Py<PyType>, Vec<Py<PyString>>)> {
        self.found.get_or_try_init(py, || {
            // The module is kept, as nothing can be imported while Python shuts down.
            static API: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
            let api = API.get_or_try_init(py, || py.import("wodloop._api").map(Bound::unbind))?;
            let class = api.bind(py).getattr(self.name)?.cast_into()?;
            let fields = self.fields.iter().map(|it| PyString::intern(py, it).unbind());
            Ok((class.unbind(), fields.collect()))
        })
    }

    /// An instance with these `values`. A frozen dataclass's own `__init__` takes several times as long.
    fn build<'py>(&self, py: Python<'py>, values: &[Value<'py>]) -> PyResult<Value<'py>> {
        let (class, names) = self.find(py)?;
        let instance = class.bind(py).call_method1(intern!(py, "__new__"), (class,))?;
        let fields = instance.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        names.iter().zip(values).try_for_each(|(name, value)| fields.set_item(name, value))?;
        Ok(instance)
    }

    /// The fields of `value` in order, if it is an instance.
    fn open<'py>(&self, value: &Value<'py>) -> PyResult<Option<Vec<Value<'py>>>> {
        let (class, names) = self.find(value.py())?;
        let is_one = value.get_type().is_subclass(class.bind(value.py()))?;
        is_one.then(|| names.iter().map(|it| value.getattr(it)).collect()).transpose()
    }
}

/// A reference to the class that has this name and these fields.
macro_rules! class {
    ($name:expr, $($field:ident)*) => {{
        static CLASS: Class =
            Class { name: $name, fields: &[$(stringify!($field)),*], found: PyOnceLock::new() };
        &CLASS
    }};
}

/// Converts a struct or an enum, for each of whose cases there is a class.
macro_rules! classes {
    ($type:ident: $($class:expr, [$($case:tt)+] { $($field:ident)* })*) => {
        impl Crosses for $type {
            fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
                match self {$(
                    $($case)+ { $($field),* } => class!($class, $($field)*).build(py, &[$($field.into_python(py)?),*]),
                )*}
            }

            fn from_python(value: &Value<'_>) -> PyResult<Self> {
                $(if let Some([$($field),*]) = class!($class, $($field)*).open(value)?.as_deref() {
                    return Ok($($case)+ { $($field: named(stringify!($field), $field)?),* });
                })*
                Err(expected(stringify!($type), value))
            }
        }
    };
}

macro_rules! record {
    ($type:ident $fields:tt) => {
        classes!($type: stringify!($type), [Self] $fields);

        impl Lent for $type {
            type Owned = Self;
        }
    };
}

macro_rules! variants {
    ($type:ident: $($class:literal $variant:ident $fields:tt)*) => {
        classes!($type: $($class, [Self::$variant] $fields)*);
    };
}

/// Converts an enum that has no data, to and from the members of an `enum.Enum`.
macro_rules! members {
    ($type:ident: $($member:literal $variant:ident {})*) => {
        impl Crosses for $type {
            fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
                let class = class!(stringify!($type),).find(py)?.0.bind(py);
                class.getattr(match self { $(Self::$variant => intern!(py, $member),)* })
            }

            fn from_python(value: &Value<'_>) -> PyResult<Self> {
                $(if value.is(Self::$variant.into_python(value.py())?) {
                    return Ok(Self::$variant);
                })*
                Err(expected(stringify!($type), value))
            }
        }
    };
}

/// Keeps a run, a program or a translation alive for the Python object that stands for it.
#[pyclass(frozen)]
struct Handle(Arc<dyn Any + Send + Sync>);

macro_rules! object {
    ($type:ident) => {
        impl Crosses for Arc<$type> {
            fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
                class!(stringify!($type), _handle).build(py, &[Handle(self).into_python(py)?])
            }

            fn from_python(value: &Value<'_>) -> PyResult<Self> {
                let handle = value.getattr(intern!(value.py(), "_handle")).ok();
                let held =
                    handle.and_then(|it| it.cast::<Handle>().ok()?.get().0.clone().downcast().ok());
                held.ok_or_else(|| expected(stringify!($type), value))
            }
        }

        impl Lent for $type {
            type Owned = Arc<Self>;
        }
    };
}

/// Converts types by two functions each.
macro_rules! simple {
    ($($type:ty: |$own:tt, $py:ident| $into:expr $(, |$value:ident| $from:expr)?;)*) => {$(
        impl Crosses for $type {
            fn into_python(self, $py: Python<'_>) -> PyResult<Value<'_>> {
                let $own = self;
                $into.into_bound_py_any($py)
            }

            $(fn from_python($value: &Value<'_>) -> PyResult<Self> { $from })?
        }
    )*};
}

simple! {
    (): |(), py| py.None();
    Handle: |it, py| it;
    Vec<u8>: |it, py| PyBytes::new(py, &it), |value| value.extract();
    bool: |it, py| it, |value| value.extract();
    f64: |it, py| it, |value| value.extract();
    String: |it, py| it, |value| value.extract();
    i64: |it, py| it, |value| value.extract();
    Count: |it, py| it.0, |value| value.extract().map(Count);
    TextSpan: |it, py| py.get_type::<PySlice>().call1(PyTuple::new(py, it.0)?)?,
        |value| span(value);
}

fn span(value: &Value<'_>) -> PyResult<TextSpan> {
    if !value.is_instance_of::<PySlice>() || !value.getattr("step")?.is_none() {
        return Err(expected("a slice with no step", value));
    }
    Ok(TextSpan(vec![value.getattr("start")?.extract()?, value.getattr("stop")?.extract()?]))
}

impl<T: Crosses> Crosses for Option<T> {
    fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
        self.map_or_else(|| ().into_python(py), |it| it.into_python(py))
    }

    fn from_python(value: &Value<'_>) -> PyResult<Self> {
        (!value.is_none()).then(|| T::from_python(value)).transpose()
    }
}

impl<T: Crosses> Crosses for Vec<T> {
    fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
        let items: PyResult<Vec<_>> = self.into_iter().map(|it| it.into_python(py)).collect();
        Ok(PyList::new(py, items?)?.into_any())
    }

    fn from_python(value: &Value<'_>) -> PyResult<Self> {
        if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
            return Err(expected("list", value));
        }
        // A `Parsed` can hold itself through its list of days, which would overflow the stack.
        thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });
        let (items, depth) = (value.try_iter()?, DEPTH.get());
        if depth == DEEPEST_LIST {
            return Err(PyValueError::new_err("the data is nested too deeply"));
        }
        DEPTH.set(depth + 1);
        let all = items.map(|it| T::from_python(&it?)).collect();
        DEPTH.set(depth);
        all
    }
}

impl<T: Crosses> Crosses for HashMap<String, T> {
    fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
        let all = PyDict::new(py);
        self.into_iter().try_for_each(|(key, it)| all.set_item(key, it.into_python(py)?))?;
        Ok(all.into_any())
    }

    fn from_python(value: &Value<'_>) -> PyResult<Self> {
        let all = value.cast::<PyDict>().map_err(|_| expected("dict", value))?.copy()?;
        all.iter().map(|(key, it)| Ok((key.extract()?, T::from_python(&it)?))).collect()
    }
}

impl<T: Crosses> Crosses for Result<T> {
    fn into_python(self, py: Python<'_>) -> PyResult<Value<'_>> {
        match self {
            Ok(value) => value.into_python(py),
            Err(error) => Err(PyErr::from_value(error.into_python(py)?)),
        }
    }
}

include!(concat!(env!("OUT_DIR"), "/python.rs"));

#[pyfunction]
fn script_of(program: &Value<'_>) -> PyResult<String> {
    Ok(Arc::<Program>::from_python(program)?.to_string())
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(script_of, module)?)?;
    add_calls(module)
}
