//! Conditions: short text such as `should_move and ground_speed > 2`, parsed once.

use super::error::{GraphError, Result, quoted};
use super::parameter::{Kind, Parameters};

const KEYWORDS: [&str; 7] = ["and", "or", "not", "true", "false", "finished", "time"];
const SYMBOLS: [&str; 11] = ["<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "(", ")"];
/// Each comparison, and whether it holds when the left is less, equal and greater.
const COMPARISONS: [(&str, [bool; 3]); 6] = [
    ("<", [true, false, false]),
    ("<=", [true, true, false]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    (">=", [false, true, true]),
    (">", [false, false, true]),
];
/// Parsing and testing recurse, so their depth must be bounded.
const MOST_TOKENS: usize = 256;

pub(super) fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

#[derive(Clone, Debug)]
pub(super) enum Condition {
    Always(bool),
    Finished,
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Compare(Number, [bool; 3], Number),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Fixed(f32),
    Parameter(usize),
    Time,
}

/// What a condition can ask about.
pub(super) struct Facts<'a> {
    pub values: &'a [f32],
    /// Seconds in the present state.
    pub time: &'a dyn Fn() -> f64,
    pub finished: &'a dyn Fn() -> bool,
}

impl Condition {
    pub fn parse(text: &str, parameters: &Parameters) -> Result<Self> {
        let whole = tokens(text).and_then(|tokens| {
            let mut parser = Parser { tokens: &tokens, parameters };
            let condition = parser.any()?;
            if parser.tokens.is_empty() { Ok(condition) } else { Err(parser.expected("`and`, `or` or the end")) }
        });
        whole.map_err(|error| error.within(format_args!("in {}", quoted(text))))
    }

    pub fn equals(parameter: usize, value: f32) -> Self {
        Self::Compare(Number::Parameter(parameter), [false, true, false], Number::Fixed(value))
    }

    pub fn holds(&self, facts: &Facts<'_>) -> bool {
        match self {
            Self::Always(holds) => *holds,
            Self::Finished => (facts.finished)(),
            Self::Not(inner) => !inner.holds(facts),
            Self::And(both) => both.iter().all(|each| each.holds(facts)),
            Self::Or(both) => both.iter().any(|each| each.holds(facts)),
            Self::Compare(left, outcomes, right) => {
                let (left, right) = (left.value(facts.values, facts.time), right.value(facts.values, facts.time));
                outcomes[usize::from(left >= right) + usize::from(left > right)]
            }
        }
    }
}

impl Number {
    /// After a day, 32 bits of time would not tell one frame from the next.
    pub fn value(self, values: &[f32], time: &dyn Fn() -> f64) -> f64 {
        match self {
            Self::Fixed(value) => value.into(),
            Self::Parameter(index) => values[index].into(),
            Self::Time => time(),
        }
    }
}

fn tokens(text: &str) -> Result<Vec<&str>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && !"_.-".contains(letter)).unwrap_or(rest.len());
        let length = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)).map_or(word, |symbol| symbol.len());
        if length == 0 {
            let hint = match first {
                '=' => "; compare with `==`",
                '"' | '\'' => "; write an enum's value without quotes",
                _ => "",
            };
            return Err(GraphError::new(format_args!("{first:?} has no meaning{hint}")));
        }
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    if tokens.len() > MOST_TOKENS {
        return Err(GraphError::new(format_args!("there are more than {MOST_TOKENS} words and signs")));
    }
    Ok(tokens)
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    parameters: &'a Parameters,
}

impl<'a> Parser<'a> {
    fn any(&mut self) -> Result<Condition> {
        let first = self.all()?;
        Ok(if self.take(&["or", "||"]) { Condition::Or(Box::new([first, self.any()?])) } else { first })
    }

    fn all(&mut self) -> Result<Condition> {
        let first = self.single()?;
        Ok(if self.take(&["and", "&&"]) { Condition::And(Box::new([first, self.all()?])) } else { first })
    }

    fn single(&mut self) -> Result<Condition> {
        if self.take(&["not", "!"]) {
            return Ok(Condition::Not(Box::new(self.single()?)));
        }
        if self.take(&["("]) {
            let inner = self.any()?;
            return if self.take(&[")"]) { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        match self.operand()? {
            "true" => Ok(Condition::Always(true)),
            "false" => Ok(Condition::Always(false)),
            "finished" => Ok(Condition::Finished),
            word => self.comparison(word),
        }
    }

    fn comparison(&mut self, word: &str) -> Result<Condition> {
        let left = self.number(word)?;
        let Some(&(sign, outcomes)) = COMPARISONS.iter().find(|each| self.take(&[each.0])) else {
            return match left {
                Number::Parameter(index) if matches!(self.kind(left), Kind::Bool(_) | Kind::Trigger) => {
                    Ok(Condition::equals(index, 1.0))
                }
                _ => Err(self.expected(&format!("a comparison after {}", quoted(word)))),
            };
        };
        let (other, is_ordering) = (self.operand()?, outcomes[0] != outcomes[2]);
        let right = match (left, self.kind(left)) {
            (_, Kind::Float(_)) => match self.number(other)? {
                Number::Parameter(index) => Number::Parameter(self.parameters.expect(index, &[Kind::FLOAT])?),
                number => number,
            },
            (Number::Parameter(index), Kind::Enum(_)) if !is_ordering => {
                Number::Fixed(self.parameters.value(index, other)?)
            }
            _ if !is_ordering && matches!(other, "true" | "false") => Number::Fixed((other == "true").into()),
            (_, kind) => {
                let (word, noun) = (quoted(word), kind.noun());
                return Err(GraphError::new(format_args!("{word} is {noun}, so it cannot be `{sign} {other}`")));
            }
        };
        Ok(Condition::Compare(left, outcomes, right))
    }

    fn number(&self, word: &str) -> Result<Number> {
        if word == "time" {
            Ok(Number::Time)
        } else if is_word(word) {
            self.parameters.find(word).map(Number::Parameter)
        } else {
            let number = word.parse().ok().filter(|number: &f32| number.is_finite()).map(Number::Fixed);
            number.ok_or_else(|| GraphError::new(format_args!("{} is not a number or a name", quoted(word))))
        }
    }

    fn kind(&self, number: Number) -> &'a Kind {
        if let Number::Parameter(index) = number { &self.parameters.0[index].1 } else { const { &Kind::FLOAT } }
    }

    fn operand(&mut self) -> Result<&'a str> {
        match self.tokens {
            [word, rest @ ..] if !SYMBOLS.contains(word) && !matches!(*word, "and" | "or") => {
                self.tokens = rest;
                Ok(word)
            }
            _ => Err(self.expected("a name or a number")),
        }
    }

    fn take(&mut self, spellings: &[&str]) -> bool {
        let is_next = self.tokens.first().is_some_and(|token| spellings.contains(token));
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn expected(&self, wanted: &str) -> GraphError {
        let found = self.tokens.first().map_or("the end".into(), |token| quoted(token));
        GraphError::new(format_args!("expected {wanted}, but found {found}"))
    }
}
