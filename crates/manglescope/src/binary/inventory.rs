//! The symbols of some files, by namespace and class.

use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::Tallies;
use super::{Binary, Binding, Inventory, ListSymbols, Listed, Scope, Symbol};
use super::{own_name, place, text_of};
use crate::Demangler;
use crate::demangled::Outline;
use crate::sorting::sort_by;

/// What each file's symbols reveal, and those of them that the request asks for.
pub fn list(request: &ListSymbols) -> Inventory {
    let query = request.query.to_lowercase();
    let mut demangler = Demangler::default();
    let (mut files, mut rows, mut counts) = (Vec::new(), Vec::new(), FxHashMap::default());
    for file in &request.files {
        let (mut tallies, mut seen) = (Tallies::default(), FxHashSet::default());
        for symbol in file.symbols.iter() {
            // Many members of an archive use one name, or define one inline function.
            let may_repeat = symbol.is_weak || symbol.binding == Binding::Undefined;
            if may_repeat && file.members.len() > 1 && !seen.insert((symbol.name, symbol.binding)) {
                continue;
            }
            let text = text_of(own_name(file, &symbol), &mut demangler);
            tallies.add(&symbol, text);
            let is_unwanted = request.is_defined && symbol.binding == Binding::Undefined;
            if is_unwanted || !has_words(&query, [text, symbol.name]) {
                continue;
            }
            let outline = Outline::of(text);
            let scope = scope_of(&outline);
            if !scope.iter().take(request.scope.len()).eq(&request.scope) {
                continue;
            }
            if let Some(&inner) = scope.get(request.scope.len()) {
                match counts.get_mut(inner) {
                    Some(count) => *count += 1,
                    None => _ = counts.insert(inner.to_owned(), 1),
                }
                if request.is_shallow {
                    continue;
                }
            }
            // The separator sorts before any name, so a scope's own symbols come first.
            let order = format!("{}\0{}", scope.join("\u{1}"), outline.own.name);
            rows.push((order, file, symbol));
        }
        files.push(tallies.summary(file));
    }
    let most = request.most.unwrap_or(usize::MAX);
    let mut scopes: Vec<_> =
        counts.into_iter().map(|(name, count)| Scope { name, count }).collect();
    sort_by(&mut scopes, |a, b| b.count.cmp(&a.count).then_with(|| a.name.cmp(&b.name)));
    let scope_count = scopes.len();
    scopes.truncate(most);
    sort_by(&mut rows, |a, b| (&a.0, a.2.name, a.2.member).cmp(&(&b.0, b.2.name, b.2.member)));
    let symbols = rows.iter().take(most).map(|(_, file, own)| listed(file, own, &mut demangler));
    Inventory { files, scopes, symbols: symbols.collect(), count: rows.len(), scope_count }
}

fn has_words(query: &str, texts: [&str; 2]) -> bool {
    query.is_empty() || {
        let whole = texts.join("\n").to_lowercase();
        query.split_whitespace().all(|word| whole.contains(word))
    }
}

/// A vtable or typeinfo goes with the members of its class.
fn scope_of<'a>(outline: &Outline<'a>) -> Vec<&'a str> {
    let class = Some(&outline.own).filter(|_| outline.is_table());
    outline.scopes.iter().chain(class).map(|step| step.name).collect()
}

fn listed(file: &Binary, symbol: &Symbol, demangler: &mut Demangler) -> Listed {
    let text = text_of(own_name(file, symbol), demangler);
    Listed {
        symbol: symbol.name.into(),
        text: text.into(),
        scope: scope_of(&Outline::of(text)).into_iter().map(Into::into).collect(),
        binding: symbol.binding,
        is_weak: symbol.is_weak,
        is_import: symbol.is_import,
        version: symbol.version.map(Into::into),
        file: place(file, symbol),
    }
}
