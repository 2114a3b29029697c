//! Values on their way out of the engine.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::ops::Range;

use serde::Serialize;
use wodloop::{Amount, HostTime, Millis};

/// A whole number, such as a count of reps or the number of a step.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub struct Count(pub i32);

uniffi::custom_newtype!(Count, i32);

/// A stretch of a script, in the units by which this language indexes a string.
#[derive(Clone, Debug, Serialize)]
pub struct TextSpan(pub Vec<i32>);

uniffi::custom_newtype!(TextSpan, Vec<i32>);

/// A type of the engine's that can be handed to the host.
pub trait HasTwin {
    type Twin;

    fn twin(self) -> Self::Twin;
}

macro_rules! twins {
    ($($($engine:ty),+ => $twin:ty = $convert:expr;)*) => {$($(
        impl HasTwin for $engine {
            type Twin = $twin;

            fn twin(self) -> $twin {
                let convert: fn(Self) -> $twin = $convert;
                convert(self)
            }
        }
    )+)*};
}

twins! {
    bool => bool = Into::into;
    f64, Amount => f64 = Into::into;
    String, &'static str => String = Into::into;
    i32 => Count = Count;
    u8, u32, usize => Count = |count| Count((count as u64).try_into().unwrap_or(i32::MAX));
    u64 => i64 = |count| count.try_into().unwrap_or(i64::MAX);
    Millis => i64 = |time| time.as_millis().into();
    HostTime => i64 = |time| time.as_millis().twin();
    Range<usize> => TextSpan = |span| TextSpan(vec![span.start.twin().0, span.end.twin().0]);
}

impl<T: HasTwin> HasTwin for Option<T> {
    type Twin = Option<T::Twin>;

    fn twin(self) -> Self::Twin {
        self.map(T::twin)
    }
}

impl<T: HasTwin> HasTwin for Vec<T> {
    type Twin = Vec<T::Twin>;

    fn twin(self) -> Self::Twin {
        self.into_iter().map(T::twin).collect()
    }
}

impl<T: HasTwin, const LENGTH: usize> HasTwin for [T; LENGTH] {
    type Twin = Vec<T::Twin>;

    fn twin(self) -> Self::Twin {
        self.map(T::twin).into()
    }
}

impl<K: Eq + Hash, V: HasTwin> HasTwin for BTreeMap<K, V> {
    type Twin = HashMap<K, V::Twin>;

    fn twin(self) -> Self::Twin {
        self.into_iter().map(|(key, value)| (key, value.twin())).collect()
    }
}
