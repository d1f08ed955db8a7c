//! Where nvcc gives a kernel another name than Clang. `scripts/check_gpu.py` measures it.

use manglescope_symbols::Scheme;
use manglescope_symbols::model::{Arena, Builtin, Node};

use crate::{Mangled, Note};

/// Each difference is told once, at its first kernel.
pub(super) fn notes(on_device: &Mangled) -> Vec<Note> {
    let mut notes = Vec::<Note>::new();
    let mut arena = Arena::default();
    for kernel in on_device.entities.iter().filter(|entity| entity.is_kernel() && !entity.proposed)
    {
        if Scheme::Itanium.decode(&kernel.symbols[0].text, &mut arena).is_err() {
            continue;
        }
        for difference in arena.ids().filter_map(|id| difference(&arena, arena[id])) {
            let message = format!("these names are Clang's, and nvcc 12.9 {difference}");
            if notes.iter().all(|known| known.message != message) {
                notes.push(Note { message, span: kernel.span.clone() });
            }
        }
    }
    notes
}

fn difference(arena: &Arena, node: Node) -> Option<&'static str> {
    Some(match node {
        Node::Internal(_) => "writes no `L` before the name of a `static` kernel",
        Node::AnonymousNamespace(_) => "adds the file's name and two hashes to `_GLOBAL__N_`",
        Node::DeclaredArgument { .. }
        | Node::Template { requires: Some(_), .. }
        | Node::Entity { requires: Some(_), .. } => {
            "writes no declarations of template parameters, such as `Tn`, and no constraints"
        }
        Node::Integer { ty: Some(ty), .. } if arena[ty] == Node::Builtin(Builtin::Nullptr) => {
            "writes a `nullptr` argument as `LDnE`"
        }
        Node::Builtin(Builtin::BFloat16 | Builtin::Float16) => {
            "cannot compile a kernel that takes `__bf16` or `_Float16`"
        }
        _ => return None,
    })
}
