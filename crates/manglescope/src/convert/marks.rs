//! What in a symbol tells of its target and its library, and so may differ on another.

use manglescope_frontend::AbiVector;
use manglescope_symbols::model::{
    Abbreviation, Builtin, Convention, FunctionFlags, Microsoft, Node, NodeId, Operator, Placement,
    Special,
};
use manglescope_symbols::msvc::shape::{layers, plain};

use super::Decoded;
use crate::words::is_among;
use crate::{Bf16, Options, Scheme, Stdlib};
use manglescope_vocabulary::target::{ExtendedType, Spelling};

/// What libstdc++ and libc++ both declare directly in `std`, so that they can share a runtime.
const SHARED_NAMES: &str = "exception bad_exception nested_exception bad_alloc bad_array_new_length \
    bad_cast bad_typeid type_info nothrow_t nothrow align_val_t destroying_delete_t byte \
    initializer_list logic_error domain_error invalid_argument length_error out_of_range \
    runtime_error range_error overflow_error underflow_error bad_optional_access bad_variant_access \
    bad_any_cast terminate set_terminate get_terminate set_new_handler get_new_handler \
    uncaught_exception uncaught_exceptions current_exception __throw_bad_alloc __va_list";

/// What libstdc++'s new ABI moved into `__cxx11`, besides `basic_string`.
const MOVED_NAMES: &str = "list _List_base basic_stringbuf basic_istringstream basic_ostringstream \
    basic_stringstream basic_regex regex_traits sub_match match_results collate collate_byname \
    messages messages_byname money_get money_put moneypunct moneypunct_byname numpunct \
    numpunct_byname time_get time_get_byname";

const C_CLASSES: &str = "_IO_FILE __sFILE _iobuf __mbstate_t _Mbstatet";

#[derive(Default)]
pub(super) struct Marks {
    /// The library, where only one can have written the symbol.
    pub library: Option<Stdlib>,
    /// Whether it has a name of libstdc++ that is the same in both its ABIs.
    has_gnu_name: bool,
    pub bf16: Option<Bf16>,
    /// The floating types whose codes differ by target.
    floating: Vec<(ExtendedType, Builtin)>,
    pub vectors: Vec<AbiVector>,
    /// Of an MSVC symbol that shows it.
    pub pointer_bytes: Option<u8>,
    /// Whether it has a class that one system's `FILE` or `mbstate_t` stands for.
    pub has_c_class: bool,
    /// Whether it has a type that `size_t`, `int64_t` or `va_list` may have stood for.
    pub has_varying_typedef: bool,
    pub has_vendor_qualifier: bool,
    /// Whether it is an MSVC variable that is spelled as a 32-bit pointer, as every array is.
    pub may_be_array: bool,
    pub has_offsets: bool,
    /// Whether it names `new` or `delete`, which take the target's `size_t`.
    pub manages_storage: bool,
}

impl Marks {
    pub fn of(decoded: &Decoded) -> Self {
        let mut marks = Self::default();
        let mut arrays = Vec::new();
        for (id, node) in decoded.nodes() {
            marks.note_type(decoded, node);
            match decoded.scheme {
                Scheme::Msvc => marks.note_msvc(decoded, id, node, &mut arrays),
                _ => marks.note_library(decoded, node),
            }
        }
        marks.may_be_array &= marks.pointer_bytes.is_none();
        marks
    }

    fn note_type(&mut self, decoded: &Decoded, node: Node) {
        use Builtin::{Long, LongLong, UnsignedLong, UnsignedLongLong};
        use Operator::{Delete, DeleteArray, New, NewArray};
        match node {
            Node::Builtin(Long | UnsignedLong | LongLong | UnsignedLongLong) => {
                self.has_varying_typedef = true
            }
            Node::Builtin(own @ Builtin::LongDouble) => {
                self.floating.push((ExtendedType::LongDouble, own))
            }
            Node::Builtin(own @ Builtin::GnuFloat128) => {
                self.floating.push((ExtendedType::GnuFloat128, own))
            }
            Node::Builtin(Builtin::BFloat16) => self.bf16 = Some(Bf16::Standard),
            Node::VendorType { name, .. } if &decoded.arena[name] == "__bf16" => {
                self.bf16 = Some(Bf16::Vendor)
            }
            Node::VendorType { name, .. } | Node::Identifier(name)
                if let Some(vector) = AbiVector::named(&decoded.arena[name]) =>
            {
                self.vectors.push(vector)
            }
            Node::Operator(New | NewArray | Delete | DeleteArray) => self.manages_storage = true,
            Node::VendorQualified { .. } => self.has_vendor_qualifier = true,
            Node::Identifier(name) if decoded.arena[name].starts_with('_') => {
                self.has_varying_typedef |= decoded.arena[name].starts_with("__va_list");
                self.has_c_class |= is_among(&decoded.arena[name], C_CLASSES);
            }
            Node::Special(Special::Thunk { .. } | Special::ConstructionVtable { .. })
            | Node::Microsoft(Microsoft::BaseDescriptor(_) | Microsoft::VirtualCall { .. }) => {
                self.has_offsets = true;
            }
            _ => {}
        }
    }

    fn note_library(&mut self, decoded: &Decoded, node: Node) {
        let arena = &decoded.arena;
        let found = match node {
            Node::Abbreviation(Abbreviation::String | Abbreviation::BasicString) => {
                Stdlib::LibstdcxxOld
            }
            Node::Abbreviation(_) => return self.has_gnu_name = true,
            Node::Identifier(name) if &arena[name] == "__gnu_cxx" => {
                return self.has_gnu_name = true;
            }
            Node::Identifier(name) if &arena[name] == "__cxx11" => Stdlib::Libstdcxx,
            Node::AbiTagged { tag, .. } if &arena[tag] == "cxx11" => Stdlib::Libstdcxx,
            Node::Nested { scope, name } if arena[scope] == Node::Std => {
                let Node::Identifier(name) = arena[name] else { return self.has_gnu_name = true };
                match &arena[name] {
                    "__1" | "exception_ptr" => Stdlib::Libcxx,
                    "__2" => Stdlib::Libcxx2,
                    "__ndk1" => Stdlib::Ndk,
                    name if is_among(name, MOVED_NAMES) => Stdlib::LibstdcxxOld,
                    name => return self.has_gnu_name |= !is_among(name, SHARED_NAMES),
                }
            }
            _ => return,
        };
        // The new ABI keeps a few classes of the old, and `exception_ptr` is the same in any libc++.
        if matches!(found, Stdlib::Libstdcxx | Stdlib::Libcxx2 | Stdlib::Ndk)
            || self.library.is_none()
        {
            self.library = Some(found);
        }
    }

    /// `arrays` are the types of the variables met so far, which come before their parts.
    fn note_msvc(&mut self, decoded: &Decoded, id: NodeId, node: Node, arrays: &mut Vec<NodeId>) {
        let arena = &decoded.arena;
        let is_function = |id| matches!(arena[plain(arena, id)], Node::Function { .. });
        let is_wide = match node {
            Node::Identifier(name) if &arena[name] == "std" => {
                return self.library = Some(Stdlib::Msvc);
            }
            Node::Entity { ty: Some(ty), .. } if !is_function(ty) => {
                return arrays.push(layers(arena, plain(arena, ty)).core);
            }
            Node::Entity { ty: Some(ty), traits: own, .. }
                if matches!(own.placement, Some(Placement::Instance | Placement::Virtual))
                    && let Node::Function { traits, .. } = arena[plain(arena, ty)]
                    && !traits.flags.contains(FunctionFlags::EXPLICIT_OBJECT) =>
            {
                traits.flags.contains(FunctionFlags::WIDE_THIS)
            }
            Node::Function { traits, .. } if traits.flags.contains(FunctionFlags::WIDE_THIS) => {
                true
            }
            Node::Function { traits, .. }
                if matches!(
                    traits.convention,
                    Some(Convention::Thiscall | Convention::Stdcall | Convention::Fastcall)
                ) =>
            {
                false
            }
            Node::Pointer { pointee: inner, .. } | Node::MemberPointer { member: inner, .. }
                if is_function(inner) =>
            {
                return;
            }
            Node::Pointer { wide: false, .. } if arrays.contains(&id) => {
                return self.may_be_array = true;
            }
            Node::Pointer { wide, .. } | Node::MemberPointer { wide, .. } => wide,
            _ => return,
        };
        self.pointer_bytes = self.pointer_bytes.max(Some(if is_wide { 8 } else { 4 }));
    }

    /// Whether the symbol can stay as it is under options of its own scheme.
    pub fn suit(&self, options: &Options) -> bool {
        let is_spelled_so = |&(ty, builtin): &(ExtendedType, Builtin)| {
            options.floating_spelling(ty) == Ok(Spelling::Builtin(builtin))
        };
        self.suits_library(options.effective_stdlib())
            && self.suits_width(options)
            && self.suits_bf16(options)
            && self.vectors.iter().all(|vector| vector.suits(options))
            && self.floating.iter().all(is_spelled_so)
    }

    pub fn suits_library(&self, wanted: Stdlib) -> bool {
        match self.library {
            Some(library) => library == wanted,
            None => {
                !self.has_gnu_name || matches!(wanted, Stdlib::Libstdcxx | Stdlib::LibstdcxxOld)
            }
        }
    }

    pub fn suits_width(&self, options: &Options) -> bool {
        self.pointer_bytes
            .is_none_or(|own| u64::from(own) == options.target.size_of(Builtin::Nullptr))
    }

    pub fn suits_bf16(&self, options: &Options) -> bool {
        self.bf16.is_none_or(|own| {
            let spelling = options.floating_spelling(ExtendedType::Bf16);
            spelling.is_ok_and(|wanted| {
                matches!(wanted, Spelling::Vendor { .. }) == (own == Bf16::Vendor)
            })
        })
    }
}
