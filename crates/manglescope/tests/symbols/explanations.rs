//! Trees, tables, links and canonical forms.

use manglescope::explain::{explain, rules};
use manglescope::remangle;

use crate::cases::{ITANIUM, MSVC, rows};
use crate::invariants::nodes;

#[test]
fn each_example_uses_its_rule() {
    for rule in rules() {
        let explanation = explain(rule.example);
        assert_eq!(explanation.error.is_some(), rule.id == "unread", "{}", rule.id);
        assert_eq!(explanation.canonical, None, "{}", rule.id);
        assert!(nodes(&explanation.tree).iter().any(|node| node.rule == rule), "{}", rule.id);
    }
}

#[test]
fn each_node_has_a_listed_rule_and_a_meaning() {
    for (symbol, _) in rows(ITANIUM).chain(rows(MSVC)) {
        for node in nodes(&explain(symbol).tree) {
            let listed = rules().filter(|rule| rule.id == node.rule.id).count();
            assert_eq!(listed, usize::from(node.rule.id != "rust-legacy"), "{symbol}");
            assert!(!node.meaning.is_empty(), "{symbol}: {node:?}");
        }
    }
}

/// The text of each entry of each table, and how often it is used.
fn tables(symbol: &str) -> Vec<Vec<String>> {
    let tables = explain(symbol).tables.into_iter().map(|table| table.entries.into_iter());
    tables
        .map(|entries| {
            entries.map(|entry| format!("{} x{}", entry.text, entry.uses.len())).collect()
        })
        .collect()
}

#[test]
fn substitutions_are_listed_in_order() {
    assert_eq!(
        tables("_ZN2nn5blendEDF16bPNS_4TileES1_"),
        [["nn x1", "nn::Tile x0", "nn::Tile* x1"]]
    );
}

#[test]
fn a_template_id_has_tables_of_its_own() {
    let tables = tables("?f@n@@YAXU?$W@PEAUA@@PEAU1@@1@0@Z");
    assert_eq!(tables[0], ["f x0", "n x1", "W<struct A *, struct A *> x0"]);
    assert_eq!(tables[1], ["struct n::W<struct A *, struct A *> x1"]);
    assert_eq!(tables[2], ["W x0", "A x1"]);
}

#[test]
fn text_links_to_the_bytes_that_gave_it() {
    let (itanium, msvc) = ("_ZN2io4copyEPNS_4FileES1_", "?copy@io@@YAXPEAUFile@1@0@Z");
    for (symbol, bytes, text) in [
        (itanium, "4copy", "copy"),
        (itanium, "S_", "io"),
        (itanium, "PNS_4FileE", "io::File*"),
        (itanium, "S1_", "io::File*"),
        ("_Z4fill3BinIiLi3EE", "IiLi3EE", "<int, 3>"),
        ("_ZN2io3BinIiE3putIcEEvv", "IiE", "<int>"),
        ("_ZN2io3BinIiE3putIcEEvv", "IcE", "<char>"),
        (msvc, "copy@", "copy"),
        (msvc, "1", "io"),
        (msvc, "PEAUFile@1@", "struct io::File *"),
        (msvc, "0", "struct io::File *"),
    ] {
        let explanation = explain(symbol);
        let mut links = explanation.links.iter();
        assert!(
            links.any(|link| symbol[link.symbol.clone()] == *bytes
                && explanation.text[link.text.clone()] == *text),
            "{bytes} in {symbol}"
        );
    }
}

#[test]
fn a_broken_symbol_keeps_the_tree_so_far() {
    let explanation = explain("_ZN4farm9till");
    let leaves = nodes(&explanation.tree).into_iter().filter(|node| node.children.is_empty());
    assert_eq!(
        leaves.map(|leaf| (leaf.rule.id, leaf.span.start)).collect::<Vec<_>>(),
        [("mangled-name", 0), ("nested-name", 2), ("source-name", 3), ("unread", 8)]
    );
}

#[test]
fn a_respelling_is_kept_and_flagged() {
    for (symbol, canonical) in [
        ("_Z1fP1AP1A", "_Z1fP1AS0_"),
        ("_ZN3std1fEv", "_ZSt1fv"),
        ("_ZN1fEv", "_Z1fv"),
        ("_Z1fKi", "_Z1fi"),
        ("_Z1fSt9allocatorIiE", "_Z1fSaIiE"),
        ("?f@@YAXUA@@PEAUA@@@Z", "?f@@YAXUA@@PEAU1@@Z"),
        ("??$f@$0AB@@@YAXXZ", "??$f@$00@@YAXXZ"),
    ] {
        assert_eq!(remangle(symbol).as_deref(), Ok(symbol));
        assert_eq!(explain(symbol).canonical.as_deref(), Some(canonical));
    }
}

#[test]
fn what_a_compiler_wrote_is_not_flagged() {
    for (symbol, _) in rows(ITANIUM).chain(rows(MSVC)) {
        assert_eq!(explain(symbol).canonical, None, "{symbol}");
    }
}

#[test]
fn an_msvc_symbol_is_hashed_from_4096_bytes() {
    let symbol = |length: usize| format!("?{}@@YAXXZ", "a".repeat(length - 8));
    assert_eq!(explain(&symbol(4095)).canonical, None);
    assert_eq!(
        explain(&symbol(4096)).canonical.as_deref(),
        Some("??@72cd100e1b40037277361f82f00795c1@")
    );
    assert_eq!(remangle(&symbol(4096)), Ok(symbol(4096)));
}

#[test]
fn a_symbol_that_two_compilers_could_write_has_both_readings() {
    let explanation = explain("__Z4joinIiEDaP4NodeS1_Pi");
    assert_eq!(explanation.text, "auto join<int>(Node*, Node*, int*)");
    assert_eq!(explanation.other_reading.as_deref(), Some("auto join<int>(Node*, Node, int*)"));
    assert_eq!(explain("_Z4joinIiEDaP4NodeS1_Pi").other_reading, None);
}
