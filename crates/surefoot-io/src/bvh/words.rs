//! A BVH file as words, each on a known line.

use std::iter::Peekable;
use std::str::{Lines, SplitWhitespace};

use crate::error::{Error, Result, quoted, refuse};

pub struct Words<'a> {
    lines: Lines<'a>,
    words: Peekable<SplitWhitespace<'a>>,
    /// The line of the last word, from 1.
    pub line: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines(), words: "".split_whitespace().peekable(), line: 0 }
    }

    /// Whether no word is left. It passes empty lines and comments to find out.
    pub fn is_done(&mut self) -> bool {
        while self.words.peek().is_none() {
            let Some(line) = self.lines.next().map(str::trim_start) else { return true };
            self.line += 1;
            if !line.starts_with('#') && !line.starts_with("//") {
                self.words = line.split_whitespace().peekable();
            }
        }
        false
    }

    /// The next word, on whichever line.
    pub fn next(&mut self) -> Option<&'a str> {
        if self.is_done() { None } else { self.words.next() }
    }

    /// The next word, unless its line has ended.
    pub fn next_on_line(&mut self) -> Option<&'a str> {
        self.words.next()
    }

    /// The next word, which the file must have.
    pub fn require(&mut self, wanted: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| Error::new(format!("the file ends where {wanted} should be")))
    }

    /// Passes a keyword, in any case.
    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        let word = self.require(keyword)?;
        if !word.eq_ignore_ascii_case(keyword) {
            refuse!("{} stands where {keyword} should be", quoted(word));
        }
        Ok(())
    }

    /// The value after a label such as `Frames:`, whose colon may touch either side or neither.
    pub fn labelled(&mut self, label: &str) -> Result<&'a str> {
        let word = self.require(label)?;
        let (name, mut value) = word.split_once(':').unwrap_or((word, ""));
        if !name.eq_ignore_ascii_case(label) {
            refuse!("{} stands where {label}: should be", quoted(word));
        }
        while value.is_empty() {
            let Some(word) = self.next_on_line() else { refuse!("{label}: has no number") };
            value = word.trim_start_matches(':');
        }
        Ok(value)
    }
}
