//! Takes typed values out of TOML, and refuses on its line whatever is mistyped or left over.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::graph::error::{GraphError, Result, quoted};
use crate::math::Order;
use crate::settings::{excerpt, line_at};

/// A value, with its key and the text that it is from.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    file: &'a str,
}

impl<'a> Field<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn place(self, error: GraphError) -> GraphError {
        error.on_line(line_at(self.file, self.value.span().start))
    }

    pub fn refusal(self, wanted: &str) -> GraphError {
        let given = excerpt(self.file.get(self.value.span()).unwrap_or_default());
        self.place(GraphError::new(format_args!("{} must be {wanted}, not {given}", quoted(self.key))))
    }

    pub fn text(self) -> Result<String> {
        self.value().as_str().map(Into::into).ok_or_else(|| self.refusal("text in quotes"))
    }

    pub fn bool(self) -> Result<bool> {
        self.value().as_bool().ok_or_else(|| self.refusal("true or false"))
    }

    pub fn number(self) -> Result<f32> {
        let number = match self.value() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|each| each as f32),
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.refusal("a finite number"))
    }

    pub fn count(self) -> Result<u32> {
        let count = self.number().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        count.map(|count| count as u32).ok_or_else(|| self.refusal("a whole number"))
    }

    /// Each item of a list. A lone value is a list of one.
    pub fn list<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        match self.value().as_array() {
            Some(items) => items.iter().map(|value| read(Self { value, ..self })).collect(),
            None => Ok(vec![read(self)?]),
        }
    }

    /// The least and the most, or one value for both.
    pub fn range<T: Copy>(self, read: impl Fn(Self) -> Result<T>) -> Result<[T; 2]> {
        match self.list(read)?[..] {
            [both] => Ok([both; 2]),
            [least, most] => Ok([least, most]),
            _ => Err(self.refusal("a number or [least, most]")),
        }
    }

    /// A table whose keys are the user's own names.
    pub fn named<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<(String, T)>> {
        self.table()?.fields.into_iter().map(|field| Ok((field.key.into(), read(field)?))).collect()
    }

    pub fn table(self) -> Result<Fields<'a>> {
        let table = self.value().as_table().ok_or_else(|| self.refusal("a table"))?;
        Ok(Fields { whole: Some(self), ..Fields::of(self.file, table) })
    }
}

/// A table whose keys are fixed. They may be in any letter case.
pub(super) struct Fields<'a> {
    fields: Vec<Field<'a>>,
    whole: Option<Field<'a>>,
}

impl<'a> Fields<'a> {
    pub fn of(file: &'a str, table: &'a DeTable<'a>) -> Self {
        let mut entries: Vec<_> = table.iter().collect();
        entries.order_by_key(|(key, _)| key.span().start);
        let fields = entries.into_iter().map(|(key, value)| Field { key: key.get_ref(), value, file });
        Self { fields: fields.collect(), whole: None }
    }

    /// Refuses any key but these, and any that is given twice.
    pub fn only(self, keys: &[&str]) -> Result<Self> {
        for (index, field) in self.fields.iter().enumerate() {
            if !keys.iter().any(|key| key.eq_ignore_ascii_case(field.key)) {
                return Err(field.place(GraphError::unknown("key", field.key, keys.iter().copied())));
            }
            if self.fields[..index].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(field.key)) {
                return Err(field.place(GraphError::new(format_args!("{} is given twice", quoted(field.key)))));
            }
        }
        Ok(self)
    }

    /// Each value in the file's order, with what its key stands for among `keys`.
    pub fn listed<K: Copy, T>(self, keys: &[(K, &str)], read: impl Fn(Field<'a>) -> Result<T>) -> Result<Vec<(K, T)>> {
        let names: Vec<_> = keys.iter().map(|each| each.1).collect();
        let known = |field: Field<'a>| {
            keys.iter().find(|each| each.1.eq_ignore_ascii_case(field.key)).map(|each| (each.0, field))
        };
        self.only(&names)?.fields.into_iter().filter_map(known).map(|(key, field)| Ok((key, read(field)?))).collect()
    }

    pub fn maybe<T>(&self, key: &str, read: impl Fn(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key)).map(|&field| read(field)).transpose()
    }

    pub fn or<T>(&self, key: &str, read: impl Fn(Field<'a>) -> Result<T>, default: T) -> Result<T> {
        Ok(self.maybe(key, read)?.unwrap_or(default))
    }

    pub fn need<T>(&self, key: &str, read: impl Fn(Field<'a>) -> Result<T>) -> Result<T> {
        self.maybe(key, read)?.ok_or_else(|| {
            let error = GraphError::new(format_args!("`{key}` is missing"));
            if let Some(whole) = self.whole { whole.place(error) } else { error }
        })
    }
}
