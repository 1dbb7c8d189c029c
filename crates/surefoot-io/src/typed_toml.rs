//! TOML as people type it. Only what is not TOML, and can mean one thing alone, is mended.

use std::fmt::Display;

use surefoot::Settings;

use crate::error::{Error, Result, quoted};
use crate::source::{self, Log};

/// Reads a file's bytes with `parse`, whose errors start with their `line` if they have one.
pub fn read<T, E: Display>(
    bytes: &[u8],
    log: &mut Log,
    parse: impl Fn(&str) -> Result<T, E>,
    line: impl Fn(&E) -> Option<usize>,
) -> Result<T> {
    let text = source::text(bytes)?;
    let parsed = match parse(&text) {
        // A string of several lines would have to be told from the text around it.
        Err(_) if !text.contains("\"\"\"") && !text.contains("'''") => parse(&mend(&text, log)?),
        parsed => parsed,
    };
    parsed.map_err(|error| match line(&error) {
        Some(line) => Error::new(error.to_string().trim_start_matches(&format!("line {line}: "))).on_line(line),
        None => Error::new(error),
    })
}

/// Every line keeps its number.
fn mend(text: &str, log: &mut Log) -> Result<String> {
    let has_keys = text.contains('=');
    let (mut mended, mut depth, mut is_at_top) = (String::new(), 0, has_keys);
    for (line, number) in text.lines().zip(1..) {
        let content = line.trim();
        // A fence comes along when an example is copied from a page.
        if !content.is_empty() && !content.starts_with(['#', ';']) && !content.starts_with("```") {
            is_at_top &= is_title(content);
            if is_at_top {
                log.notes.push(format!("line {number} is taken for a title: {}", quoted(content)));
            } else {
                mend_line(line, &mut depth, &mut mended).map_err(|error| error.on_line(number))?;
            }
        }
        mended.push('\n');
    }
    Ok(mended)
}

/// A line that starts with the name of a key is a key that has lost its `=`.
fn is_title(line: &str) -> bool {
    let first = line.split([' ', '\t', ':', ',', ';']).next().unwrap_or_default().to_lowercase();
    let is_setting = Settings::keys().any(|key| key.name() == first || key.name().split('.').any(|part| part == first));
    let is_key = is_setting || matches!(&*first, "version" | "root");
    let is_rule = line.chars().all(|letter| letter == '=');
    is_rule || !is_key && !line.contains('=') && !line.starts_with('[') && !line.ends_with(']')
}

/// `depth` counts the lists and tables that are open.
fn mend_line(mut rest: &str, depth: &mut usize, mended: &mut String) -> Result<()> {
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '#' => break,
            '"' | '\'' | '“' | '”' | '„' | '‘' | '’' => rest = copy_string(letter, rest, mended),
            '=' => {
                mended.push_str("= ");
                rest = mend_value(rest.trim_start(), mended)?;
            }
            ';' if *depth > 0 => mended.push(','),
            // What follows is a comment, unless it sets something.
            ';' if !rest.split('#').next().unwrap_or_default().contains('=') => break,
            '\u{2212}' => mended.push('-'),
            _ if letter.is_whitespace() || letter == '\u{feff}' => mended.push(' '),
            _ => {
                *depth += usize::from(matches!(letter, '[' | '{'));
                *depth = depth.saturating_sub(matches!(letter, ']' | '}').into());
                mended.push(letter);
            }
        }
    }
    Ok(())
}

/// Copies a string that `opening` began, in plain quotation marks, and gives what follows it.
fn copy_string<'a>(opening: char, rest: &'a str, mended: &mut String) -> &'a str {
    let (plain, closings): (char, &[char]) = match opening {
        '"' => ('"', &['"']),
        '\'' => ('\'', &['\'']),
        '‘' | '’' => ('\'', &['\'', '’']),
        _ => ('"', &['"', '”', '“']),
    };
    mended.push(plain);
    let mut is_escaped = false;
    for (at, letter) in rest.char_indices() {
        if !is_escaped && closings.contains(&letter) {
            mended.push(plain);
            return &rest[at + letter.len_utf8()..];
        }
        is_escaped = plain == '"' && letter == '\\' && !is_escaped;
        mended.push(letter);
    }
    ""
}

/// Mends `TRUE` or `0,5` at the start of `text`, and gives what is left. In a list, `0,5` stays two numbers.
fn mend_value<'a>(text: &'a str, mended: &mut String) -> Result<&'a str> {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, ',' | '.' | '+' | '-' | '_' | '\u{2212}');
    let word = text[..text.find(|letter| !is_part(letter)).unwrap_or(text.len())].trim_end_matches(',');
    let rest = &text[word.len()..];
    let plain = word.to_lowercase().replace('\u{2212}', "-");
    if matches!(&*plain, "true" | "false") {
        mended.push_str(&plain);
        return Ok(rest);
    }
    let number = plain.replacen(',', ".", 1).parse::<f64>().ok().filter(|_| !rest.trim_start().starts_with('='));
    let Some(number) = number.filter(|number| number.is_finite() && plain.contains([',', '.'])) else {
        return Ok(text);
    };
    if let Some((whole, fraction)) = plain.split_once(',')
        && fraction.len() == 3
        && fraction.bytes().all(|digit| digit.is_ascii_digit())
        && (1.0..1000.0).contains(&number.abs())
    {
        return Err(Error::new(format!("{} could be {number} or {whole}{fraction}; write one of those", quoted(word))));
    }
    mended.push_str(&format!("{number:?}"));
    Ok(rest)
}

#[cfg(test)]
mod tests {
    use surefoot::graph::{Description, GraphError};

    use super::*;

    #[test]
    fn a_markdown_fence_is_passed_over() {
        let (text, mut log) = ("```toml\nroot = \"Idle\"\n```\n", Log::default());
        let read = read(text.as_bytes(), &mut log, Description::from_toml, GraphError::line);
        assert_eq!((read.unwrap(), log.notes), (Description::new("Idle"), Vec::new()));
    }
}
