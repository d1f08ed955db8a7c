//! What holds of any text taken as a symbol. The fuzzers check the same.

use manglescope::explain::{TreeNode, explain};
use manglescope::{Demangler, Style, demangle, remangle, scan};
use manglescope_symbols::foreign::Foreign;
use manglescope_symbols::numba;

pub fn nodes(root: &TreeNode) -> Vec<&TreeNode> {
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        found.push(node);
        pending.extend(node.children.iter().rev());
    }
    found
}

pub fn check(symbol: &str) {
    let (text, explanation) = (demangle(symbol), explain(symbol));
    let leaves = nodes(&explanation.tree).into_iter().filter(|node| node.children.is_empty());
    assert_eq!(leaves.map(|leaf| &symbol[leaf.span.clone()]).collect::<String>(), symbol);
    for link in &explanation.links {
        assert!(symbol.get(link.symbol.clone()).is_some(), "{symbol}: {link:?}");
        assert!(explanation.text.get(link.text.clone()).is_some(), "{symbol}: {link:?}");
    }
    for found in scan::symbols(symbol.as_bytes()) {
        assert!(demangle(&symbol[found]).is_ok(), "{symbol}");
    }
    match text {
        Err(error) => {
            assert!(symbol.get(error.span.clone()).is_some(), "{symbol}: {error:?}");
            assert!(explanation.error == Some(error) || numba::is_numba(symbol), "{symbol}");
        }
        Ok(text) => {
            // Only one of the two copies repeated text.
            assert_eq!(explanation.text, text, "{symbol}");
            if !matches!(Foreign::of(symbol), Some(Foreign::RustV0 | Foreign::StaticInitializer)) {
                assert_eq!(remangle(symbol).as_deref(), Ok(symbol));
            }
            for style in [Style::Folded, Style::NameOnly] {
                assert_eq!(Demangler::new(style).demangle(symbol).err(), None, "{symbol}");
            }
        }
    }
}
