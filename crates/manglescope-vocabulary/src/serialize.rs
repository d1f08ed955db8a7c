//! Options are serialized as the command and the permalink spell them.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::target::{Compiler, Target};
use crate::{Bf16, Language, Stdlib};

macro_rules! as_spelled {
    ($($written:ty => $read:ty),*) => {$(
        impl Serialize for $written {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> Deserialize<'de> for $read {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_spelled! {
    Target => &'static Target,
    Compiler => Compiler,
    Stdlib => Stdlib,
    Bf16 => Bf16,
    Language => Language
}
