//! Reads a line of `nm`.

/// The kind letter and the name, which may be demangled, if the line has the shape of `nm`'s.
pub fn nm_line(line: &str) -> Option<(char, &str)> {
    let (first, rest) = line.trim().split_once(' ')?;
    // `nm -A` puts the file before the address.
    let address = first.rsplit(':').next()?;
    let (kind, name) = if is_address(address) {
        let (next, name) = rest.split_once(' ')?;
        // `nm -S` has a size too.
        if is_address(next) { name.split_once(' ')? } else { (next, name) }
    } else if line.starts_with("        ") && matches!(first, "U" | "w" | "v") {
        (first, rest)
    } else {
        return None;
    };
    let kind = kind.parse().ok().filter(char::is_ascii_alphabetic)?;
    // A disassembly or `objdump -t` has wider columns, and source has semicolons.
    (!name.starts_with(' ') && !name.contains('\t') && !name.ends_with([';', '{']))
        .then_some((kind, name))
}

pub fn is_address(word: &str) -> bool {
    word.len() >= 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
