//! The data in the standard library's classes, which their built-in declarations leave out.

use Builtin::{Bool, Char, Int, LongLong};
use Data::{Argument, Atomic, Elements, Mutex, Of, Words};
use manglescope_symbols::model::Builtin;

use super::StandIn;
use crate::Stdlib;
use crate::declaration::Origin;
use crate::failure::Result;
use crate::layout::{Extent, Field};
use crate::library::is_listed;
use crate::sema::Sema;
use crate::term::Term;

/// A run of fields.
#[derive(Clone, Copy)]
enum Data {
    /// So many pointers, or integers of their size.
    Words(u64),
    Of(Builtin, u64),
    /// An object of the template's argument at this index.
    Argument(usize),
    /// An array of the first argument, whose length is the second.
    Elements,
    /// The first argument, aligned to its size if the processor can swap it.
    Atomic,
    /// The system's mutex.
    Mutex,
}

struct Class {
    names: &'static str,
    /// The template's arguments from this one on take no room only if they are empty classes.
    first_policy: usize,
    /// For libstdc++, libc++ and a release build of MSVC's library. `None` is not known.
    data: [Option<&'static [Data]>; 3],
}

const NO_POLICY: usize = usize::MAX;

const fn same(names: &'static str, first_policy: usize, data: &'static [Data]) -> Class {
    Class { names, first_policy, data: [Some(data); 3] }
}

const fn each(names: &'static str, first_policy: usize, data: [&'static [Data]; 3]) -> Class {
    Class { names, first_policy, data: [Some(data[0]), Some(data[1]), Some(data[2])] }
}

const fn not_msvc(names: &'static str, data: [&'static [Data]; 2]) -> Class {
    Class { names, first_policy: NO_POLICY, data: [Some(data[0]), Some(data[1]), None] }
}

const SHORT_STRING: &[Data] = &[Words(2), Of(Char, 16)];
const TREE: [&[Data]; 3] = [&[Words(6)], &[Words(3)], &[Words(2)]];
const HASH_TABLE: [&[Data]; 3] = [&[Words(7)], &[Words(4), Of(Int, 1)], &[Words(8)]];
const VECTOR_OF_BOOL: Class = each("", 1, [&[Words(5)], &[Words(3)], &[Words(4)]]);

/// `scripts/check_layouts.py` compares the first two libraries with their headers.
const CLASSES: &[Class] = &[
    same(
        "allocator char_traits default_delete hash less greater equal_to less_equal greater_equal not_equal_to \
         integral_constant integer_sequence monostate nullopt_t input_iterator_tag output_iterator_tag iterator \
         bad_alloc bad_cast bad_typeid bad_exception invalid_argument out_of_range length_error domain_error \
         range_error overflow_error underflow_error",
        NO_POLICY,
        &[],
    ),
    each("exception", NO_POLICY, [&[], &[], &[Words(2)]]),
    each("logic_error runtime_error", NO_POLICY, [&[Words(1)], &[Words(1)], &[]]),
    each("basic_string", 1, [SHORT_STRING, &[Words(3)], SHORT_STRING]),
    same("vector", 1, &[Words(3)]),
    same("forward_list unique_ptr", 1, &[Words(1)]),
    each("list", 1, [&[Words(3)], &[Words(3)], &[Words(2)]]),
    each("deque", 1, [&[Words(10)], &[Words(6)], &[Words(5)]]),
    each("map multimap", 2, TREE),
    each("set multiset", 1, TREE),
    each("unordered_map unordered_multimap", 2, HASH_TABLE),
    each("unordered_set unordered_multiset", 1, HASH_TABLE),
    same("queue stack time_point", NO_POLICY, &[Argument(1)]),
    same("duration", NO_POLICY, &[Argument(0)]),
    same("pair", NO_POLICY, &[Argument(0), Argument(1)]),
    same("complex", NO_POLICY, &[Argument(0), Argument(0)]),
    same("optional", NO_POLICY, &[Argument(0), Of(Bool, 1)]),
    same("array", NO_POLICY, &[Elements]),
    same("atomic", NO_POLICY, &[Atomic]),
    same("reference_wrapper", NO_POLICY, &[Words(1)]),
    same(
        "shared_ptr weak_ptr enable_shared_from_this basic_string_view initializer_list error_code error_condition",
        NO_POLICY,
        &[Words(2)],
    ),
    Class {
        names: "function",
        first_policy: NO_POLICY,
        data: [Some(&[Words(4)]), None, Some(&[Words(6), Of(LongLong, 2)])],
    },
    not_msvc("mutex recursive_mutex", [&[Mutex], &[Mutex]]),
    not_msvc("locale exception_ptr basic_istream", [&[Words(1)], &[Words(1)]]),
    not_msvc("basic_ostream basic_iostream", [&[], &[]]),
    not_msvc("basic_streambuf", [&[Words(7)], &[Words(7)]]),
    not_msvc(
        "ios_base",
        [
            &[Words(2), Of(Int, 3), Words(19), Of(Int, 1), Words(2)],
            &[Of(Int, 1), Words(2), Of(Int, 2), Words(12)],
        ],
    ),
    not_msvc(
        "basic_ios",
        [&[Words(1), Argument(0), Of(Bool, 1), Words(4)], &[Words(1), Of(Int, 1)]],
    ),
];

impl Sema<'_> {
    /// Nothing, for a class whose data is not known.
    pub(super) fn library_fields(
        &mut self,
        class: Term,
        stand_in: StandIn,
    ) -> Result<Option<Vec<Field>>> {
        let arguments = self.arguments_of(class).unwrap_or_default();
        let Some((first_policy, data)) = self.library_data(class, &arguments) else {
            return Ok(None);
        };
        for &policy in arguments.iter().skip(first_policy) {
            if !self.is_class(policy)
                || !self.record(policy)?.is_empty
                || self.layout(policy).is_err()
            {
                return Ok(None);
            }
        }
        let mut fields = Vec::new();
        for &run in data {
            let Some(extent) = self.data_extent(run, &arguments, stand_in)? else {
                return Ok(None);
            };
            fields.push(Field { extent, ..Field::default() });
        }
        Ok(Some(fields))
    }

    fn library_data(&self, class: Term, arguments: &[Term]) -> Option<(usize, &'static [Data])> {
        let id = self.decl_of(class).filter(|&id| self.decls[id].origin == Origin::Library)?;
        let name = self.identifier(id)?;
        let stdlib = self.options.effective_stdlib();
        let of_bool = arguments.first().is_some_and(|&first| self.builtin_of(first) == Some(Bool));
        // `std::iterator` is empty, but the iterators that classes declare inside them are not.
        let is_member = self.decls.parent(id).class().is_some();
        let entry = match name {
            _ if is_member => return None,
            "basic_string" if stdlib == Stdlib::LibstdcxxOld => return Some((1, &[Words(1)])),
            "list" if stdlib == Stdlib::LibstdcxxOld => return Some((1, &[Words(2)])),
            "vector" if of_bool => &VECTOR_OF_BOOL,
            _ => CLASSES.iter().find(|entry| is_listed(entry.names, name))?,
        };
        let column = match stdlib {
            Stdlib::Libstdcxx | Stdlib::LibstdcxxOld => 0,
            Stdlib::Msvc => 2,
            _ => 1,
        };
        Some((entry.first_policy, entry.data[column]?))
    }

    fn data_extent(
        &mut self,
        data: Data,
        arguments: &[Term],
        stand_in: StandIn,
    ) -> Result<Option<Extent>> {
        let target = self.options.target;
        let run = |ty, count| Extent::new(count * target.size_of(ty), target.alignment_of(ty));
        Ok(match (data, arguments) {
            (Words(count), _) => Some(run(Builtin::Nullptr, count)),
            (Of(ty, count), _) => Some(run(ty, count)),
            (Mutex, _) => target.mutex_words().map(|count| run(Builtin::Nullptr, count)),
            (Argument(index), _) if index < arguments.len() => {
                Some(self.extent(arguments[index], stand_in)?)
            }
            (Elements, &[element, length]) if self.integer_value(length)? > 0 => {
                let array = self.array(element, Some(length))?;
                Some(self.extent(array, stand_in)?)
            }
            (Atomic, &[value]) if !self.is_class(value) => {
                let size = self.layout(value)?.size;
                size.is_power_of_two().then(|| Extent::new(size, size))
            }
            _ => None,
        })
    }
}
