//! Mends UniFFI's Python, whose records have no `repr` or docs, and whose variants have no types.

mod checks;
mod classes;

use anyhow::Result;
use heck::ToShoutySnakeCase as _;
use uniffi_bindgen::ComponentInterface;
use uniffi_bindgen::interface::{Enum, Record};

use crate::code::Code;

pub fn mend(code: &mut Code, interface: &ComponentInterface) -> Result<()> {
    for record in interface.record_definitions() {
        mend_record(code, record)?;
    }
    for definition in interface.enum_definitions() {
        match interface.is_name_used_as_error(definition.name()) {
            true => mend_errors(code, definition)?,
            false => mend_enum(code, definition)?,
        }
    }
    checks::add(code, interface)?;
    add_copying(code)?;
    code.replace("from dataclasses import dataclass", "$0, field")?;
    // With `object` in the union, a type checker would pass any argument.
    code.replace(r"typing\.Union\[object, (\S+)\] = _DEFAULT", "$1 = _DEFAULT")?;
    code.replace(r#"    "\w+Protocol",\n"#, "")
}

/// Python would otherwise copy the handle, and free the engine's object twice.
fn add_copying(code: &mut Code) -> Result<()> {
    const RUNTIME: &str = r#"
    def __reduce__(self):
        state = {key: value for key, value in vars(self).items() if key != "_handle"}
        return type(self).restore, (self.save(),), state
"#;
    const PROGRAM: &str = r#"
    def __reduce__(self):
        return Runtime.program, (Runtime(self),)

    def __repr__(self) -> str:
        return f"<Program {str(self)!r}>"
"#;
    [("Runtime", RUNTIME), ("Program", PROGRAM)].into_iter().try_for_each(|(name, methods)| {
        code.within(&format!("class {name}({name}Protocol):"), "\n    def __del__", |class| {
            class.0 += methods;
            Ok(())
        })
    })
}

fn mend_record(code: &mut Code, record: &Record) -> Result<()> {
    let name = record.name();
    code.within(&format!("@dataclass\nclass {name}:"), &converter_of(name), |class| {
        let is_replaced =
            |it: &str| ["__init__", "__str__", "__eq__"].iter().any(|name| it.starts_with(name));
        let methods = class.0.split("\n    def ").skip(1).filter(|it| !is_replaced(it));
        class.0 = methods.fold(classes::record(record)?, |class, it| class + "\n    def " + it);
        Ok(())
    })
}

fn mend_enum(code: &mut Code, definition: &Enum) -> Result<()> {
    let name = definition.name();
    if definition.is_flat() {
        let start = format!("class {name}(enum.Enum):");
        return rewrite(code, &start, name, classes::flat_enum(definition));
    }
    rewrite(code, &format!("class {name}:"), name, classes::variants(definition)?)?;
    code.within(&converter_of(name), "\nclass ", |converter| {
        definition.variants().iter().try_for_each(|variant| {
            let (new, old) = (variant.name(), variant.name().to_shouty_snake_case());
            converter.replace(&format!(r"{name}\.{old}\("), format!("{name}.{new}("))?;
            converter.replace(
                &format!(r"value\.is_{old}\(\)"),
                format!("isinstance(value, {name}.{new})"),
            )
        })
    })
}

fn mend_errors(code: &mut Code, errors: &Enum) -> Result<()> {
    let name = errors.name();
    rewrite(code, &format!("# {name}\n"), name, classes::exceptions(errors)?)?;
    code.replace(&format!(r"\b{name}\.(\w+)"), "${1}Error")?;
    let names = errors.variants().iter().map(|it| format!("\n    \"{}Error\",", it.name()));
    code.replace(&format!("\"{name}\","), format!("$0{}", String::from_iter(names)))
}

fn rewrite(code: &mut Code, start: &str, name: &str, classes: String) -> Result<()> {
    code.within(start, &converter_of(name), |old| {
        old.0 = classes;
        Ok(())
    })
}

/// What follows the definition of a type.
fn converter_of(name: &str) -> String {
    format!("\nclass _UniffiFfiConverterType{name}(")
}
