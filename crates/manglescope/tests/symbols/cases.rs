//! Symbols with their texts.

pub const ITANIUM: &str = include_str!("../data/itanium.tsv");
pub const MSVC: &str = include_str!("../data/msvc.tsv");

pub fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once('\t').unwrap())
}
