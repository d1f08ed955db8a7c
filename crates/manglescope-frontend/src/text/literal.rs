//! The values of number, character and string tokens.

pub(crate) enum Number {
    Integer { value: u128, decimal: bool, suffix: String },
    Floating { value: f64, suffix: String },
}

pub(crate) fn number(text: &str) -> Option<Number> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let (radix, body) = match text.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, text.as_str()),
    };
    let (digits, suffix) =
        body.split_at(body.find(|digit: char| !digit.is_digit(radix)).unwrap_or(body.len()));
    if radix == 10 && suffix.starts_with(['.', 'e']) {
        let (value, suffix) =
            text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len());
        return Some(Number::Floating { value: value.parse().ok()?, suffix: suffix.into() });
    }
    if radix == 16
        && let Some((mantissa, exponent)) = body.split_once('p')
    {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (exponent, suffix) = exponent.split_at(exponent.trim_end_matches(['f', 'l']).len());
        let exponent = exponent
            .parse::<i16>()
            .ok()
            .map(|power| i32::from(power) - 4 * fraction.len().min(32) as i32)?;
        // In two steps, since the power alone may be too small for a double.
        let value = u64::from_str_radix(&[whole, fraction].concat(), 16).ok()? as f64
            * 2f64.powi(exponent / 2)
            * 2f64.powi(exponent - exponent / 2);
        return Some(Number::Floating { value, suffix: suffix.into() });
    }
    let radix = if radix == 10 && digits.starts_with('0') { 8 } else { radix };
    Some(Number::Integer {
        value: u128::from_str_radix(digits, radix).ok()?,
        decimal: radix == 10,
        suffix: suffix.into(),
    })
}

/// The prefix of a character or string literal, and its code units.
pub(crate) fn characters(text: &str) -> Option<(&str, Vec<u32>)> {
    let (prefix, quoted) = text.split_at(text.find(['\'', '"'])?);
    let mut rest = quoted.get(1..quoted.len() - 1)?;
    let raw = prefix.ends_with('R');
    if raw {
        rest = rest.split_once('(')?.1.rsplit_once(')')?.0;
    }
    let prefix = prefix.trim_end_matches('R');
    let mut units = Vec::new();
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let (value, is_unit) =
            if first == '\\' && !raw { escape(&mut rest)? } else { (first.into(), false) };
        match char::from_u32(value).filter(|_| !is_unit && matches!(prefix, "" | "u8")) {
            Some(character) => units.extend(character.to_string().bytes().map(u32::from)),
            None => units.push(value),
        }
    }
    Some((prefix, units))
}

/// The value after a backslash, and whether it is a code unit rather than a character.
fn escape(rest: &mut &str) -> Option<(u32, bool)> {
    let first = rest.chars().next()?;
    let (skip, radix, longest) = match first {
        '0'..='7' => (0, 8, 3),
        'x' => (1, 16, 8),
        'u' => (1, 16, 4),
        'U' => (1, 16, 8),
        _ => {
            *rest = &rest[first.len_utf8()..];
            let value = match first {
                // GNU's spelling of the escape character.
                'e' | 'E' => 27,
                _ => "abtnvfr".find(first).map_or(first.into(), |place| 7 + place as u32),
            };
            return Some((value, false));
        }
    };
    let length =
        rest[skip..].chars().take(longest).take_while(|digit| digit.is_digit(radix)).count();
    let value = u32::from_str_radix(&rest[skip..skip + length], radix).ok()?;
    *rest = &rest[skip + length..];
    Some((value, !matches!(first, 'u' | 'U')))
}
