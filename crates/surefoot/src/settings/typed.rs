//! TOML as people type it. Only what is not TOML, and can mean one thing alone, is mended.

use toml::de::DeTable;

use super::file::syntax_error;
use super::{Settings, SettingsError};

/// The lines above the first key that the readers of settings and graphs take for a title and pass over, each with
/// its number from 1. Needs the `toml` feature.
pub fn title_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let has_keys = text.contains('=');
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    lines.filter(|(_, line)| has_content(line)).take_while(move |(_, line)| has_keys && is_title(line))
}

/// The document in `text`, and the text that its spans refer to. If that had slips, it is kept in `spare`.
pub(crate) fn parse<'a>(text: &'a str, spare: &'a mut String) -> Result<(&'a str, DeTable<'a>), SettingsError> {
    let parse = |text: &'a str| match DeTable::parse(text) {
        Ok(document) => Ok((text, document.into_inner())),
        Err(error) => Err(syntax_error(text, &error)),
    };
    let text = text.trim_start_matches('\u{feff}');
    match parse(text) {
        // A string of several lines would have to be told from the text around it.
        Err(_) if !text.contains("\"\"\"") && !text.contains("'''") => {
            *spare = mended(text)?;
            parse(spare)
        }
        parsed => parsed,
    }
}

/// The text with its slips mended. Every line keeps its number.
fn mended(text: &str) -> Result<String, SettingsError> {
    let titles_end = title_lines(text).last().map_or(0, |(number, _)| number);
    let (mut mended, mut depth) = (String::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        if number > titles_end && has_content(line.trim()) {
            mend_line(line, &mut depth, &mut mended).map_err(|error| error.on_line(number))?;
        }
        mended.push('\n');
    }
    Ok(mended)
}

/// A fence comes along when an example is copied from a page.
fn has_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(['#', ';']) && !line.starts_with("```")
}

/// A line that starts with the name of a key is a key that has lost its `=`.
fn is_title(line: &str) -> bool {
    let first = line.split([' ', '\t', ':', ',', ';']).next().unwrap_or_default().to_ascii_lowercase();
    let is_setting = Settings::keys().any(|key| key.name() == first || key.name().split('.').any(|part| part == first));
    let is_key = is_setting || matches!(&*first, "version" | "root");
    let is_rule = line.chars().all(|letter| letter == '=');
    is_rule || !is_key && !line.contains('=') && !line.starts_with('[') && !line.ends_with(']')
}

/// `depth` counts the lists and tables that are open.
fn mend_line(mut rest: &str, depth: &mut usize, mended: &mut String) -> Result<(), SettingsError> {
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
fn mend_value<'a>(text: &'a str, mended: &mut String) -> Result<&'a str, SettingsError> {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, ',' | '.' | '+' | '-' | '_' | '\u{2212}');
    let word = text[..text.find(|letter| !is_part(letter)).unwrap_or(text.len())].trim_end_matches(',');
    let rest = &text[word.len()..];
    let plain = word.to_ascii_lowercase().replace('\u{2212}', "-");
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
        return Err(SettingsError::of_file(format!(
            "\"{word}\" could be {number} or {whole}{fraction}; write one of those"
        )));
    }
    mended.push_str(&number.to_string());
    Ok(rest)
}
