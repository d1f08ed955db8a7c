//! The scheme of Microsoft's C++ ABI.
//!
//! # How symbols are modelled
//!
//! Below, `M::` is [`Microsoft`](crate::model::Microsoft), and `C::x` is `Nested { scope: C, name: x }`.
//!
//! | Symbol | Node |
//! |---|---|
//! | `?f@@YAXH@Z` | `Entity` whose `ty` is a `Function`. A member has an access and a placement. |
//! | `?v@@3HA` | `Entity` with the declared type. The encoder decays an array and derives the qualifiers after the type. |
//! | `?v@?1??f@@YAXXZ@4HA` | `LocalScope { number: 2 }::v`, placed `Local`. `$TSS0`, `$RT1` and `$S1` are identifiers. |
//! | `?f@@YAXXZ.avx2` | `Special::Decorated` around the symbol |
//! | `?main@@9` | `Entity` with no `ty` |
//! | `?f@@$$J0YAXH@Z` | `Entity` spelled `EXTERN_C` |
//! | `??_GC@@UEAAPEAXI@Z` | `Entity` named `C::M::Generated(ScalarDeletingDestructor)`; likewise `??_E` and `??_D` |
//! | `??_7C@@6BB@@@` | `M::Table { name: C::M::Generated(Vftable), qualifiers: CONST, path: [B] }`; likewise `??_8` and `??_R4` |
//! | `??_R0?AUC@@@8` | `M::Record(M::TypeDescriptor(type))` |
//! | `??_R1A@?0A@EA@C@@8` | `M::Record(C::M::BaseDescriptor([0, -1, 0, 64]))` |
//! | `??_R2C@@8` | `M::Record(C::M::Generated(BaseArray))`; `??_R3` is `Hierarchy` |
//! | `??__Ev@@YAXXZ` | `Entity` named `M::Initializer` |
//! | `??__J?1??f@@YAXXZ@51` | `M::Guard { name: LocalScope::M::Generated(ThreadGuard), depth: 2 }` |
//! | `.?AUC@@` | `M::TypeName`, or any type on its own |
//!
//! Types and template arguments:
//!
//! - A class is `Tagged`, and so is a class template given as an argument. `std` is an identifier or `Std`.
//! - Types that the scheme has no code for are spelled by the caller, as `__clang::__bf16`. Returned,
//!   these go in `M::Bare`, vectors excepted: any other class, `auto` or qualified result gets its `?A`.
//! - A `Function` with no `result` writes `@`, as a constructor and some deduced results do. One with
//!   `exceptions` writes `_E`, so a declared function's own `noexcept` must be left out.
//! - A parameter is written as given, less the qualifiers of a non-pointer, and shares a slot with
//!   the same id. `M::Keyed` gives another id to go by.
//! - `$$A6`, `$$A8@@`, `$$B`, `$$C` and `$$T` follow from the type. `Qualified` with no qualifiers is `$$CA`.
//! - `$0` is `Integer`, `$1` is `EntityLiteral`, and `$A` and `$B` are `Float`. A `Pack` writes only
//!   its elements, so `$$V`, `$S` and `$$Z` are each an `M::Pack`. The other values are in `M::`.

mod codes;
mod decode;
pub(crate) mod direct;
mod encode;
mod print;
mod rules;
pub mod shape;

pub(crate) use decode::{decode, is_symbol};
pub(crate) use encode::encode_in_full;
pub use encode::{canonical, encode};
pub(crate) use print::print;
pub(crate) use rules::rules;
