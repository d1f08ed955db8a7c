//! The pragmas that change the layout of classes, or their visibility.

use super::lexer::Token;
use super::{Number, number};
use crate::Linkage;
use crate::layout_hints::{Inheritance, Pragmas, Vtordisp};

#[derive(Clone, Default)]
pub(crate) struct LayoutPragmas {
    current: Pragmas,
    /// What `pack(push)` saved, each with its label.
    packs: Vec<(Option<String>, Option<u8>)>,
    vtordisps: Vec<Vtordisp>,
    visibilities: Vec<Option<Linkage>>,
    /// Each new state, after how many tokens it holds.
    changes: Vec<(usize, Pragmas)>,
}

impl LayoutPragmas {
    pub fn are_none(&self) -> bool {
        self.changes.is_empty()
    }

    /// Those in force at a token.
    pub fn at(&self, token: usize) -> Pragmas {
        let later = self.changes.partition_point(|&(from, _)| from <= token);
        later.checked_sub(1).map(|last| self.changes[last].1).unwrap_or_default()
    }

    /// `line` follows `#pragma`, and `position` tokens come before it.
    pub fn read(&mut self, line: &[Token], position: usize) {
        let words = line.iter().map(|token| &*token.text);
        let words: Vec<_> = words.filter(|word| !matches!(*word, "(" | "," | ")")).collect();
        match words[..] {
            ["pack", ref operands @ ..] => self.pack(operands),
            ["vtordisp", ref operands @ ..] => self.vtordisp(operands),
            ["pointers_to_members", .., last] => {
                self.current.inheritance = match last {
                    "best_case" => None,
                    "single_inheritance" => Some(Inheritance::Single),
                    "multiple_inheritance" => Some(Inheritance::Multiple),
                    _ => Some(Inheritance::Unspecified),
                }
            }
            ["ms_struct", state] => self.current.ms_struct = state == "on",
            ["GCC", "visibility", "push", kind] => {
                let is_hidden = matches!(kind, "hidden" | "internal");
                let visibility = if is_hidden { Linkage::Hidden } else { Linkage::Exported };
                self.visibilities.push(self.current.visibility.replace(visibility));
            }
            ["GCC", "visibility", "pop"] => {
                self.current.visibility = self.visibilities.pop().flatten()
            }
            _ => return,
        }
        self.changes.push((position, self.current));
    }

    /// pack: `(` ((`push` | `pop`) (`,` label)?)? `,`? bytes? `)`
    fn pack(&mut self, operands: &[&str]) {
        let bytes = operands.iter().find_map(|operand| match number(operand)? {
            Number::Integer { value, .. } => Some(value),
            Number::Floating { .. } => None,
        });
        if bytes.is_some_and(|bytes| !matches!(bytes, 0 | 1 | 2 | 4 | 8 | 16)) {
            return;
        }
        let label = operands.iter().skip(1).find(|operand| number(operand).is_none());
        let label = label.map(|&label| label.to_owned());
        match operands.first() {
            None => self.current.pack = None,
            Some(&"push") => self.packs.push((label, self.current.pack)),
            Some(&"pop") => {
                let saved =
                    self.packs.iter().rposition(|(saved, _)| label.is_none() || *saved == label);
                if let Some(saved) = saved {
                    self.current.pack = self.packs[saved].1;
                    self.packs.truncate(saved);
                }
            }
            Some(_) => {}
        }
        if let Some(bytes) = bytes {
            self.current.pack = (bytes != 0).then_some(bytes as u8);
        }
    }

    /// vtordisp: `(` (`pop` | (`push` `,`)? mode)? `)`
    fn vtordisp(&mut self, operands: &[&str]) {
        if operands.first() == Some(&"push") {
            self.vtordisps.push(self.current.vtordisp);
        }
        self.current.vtordisp = match operands.last() {
            Some(&"pop") => self.vtordisps.pop().unwrap_or(self.current.vtordisp),
            Some(&("0" | "off")) => Vtordisp::Never,
            Some(&"2") => Vtordisp::Always,
            _ => Vtordisp::ForOverriders,
        };
    }
}
