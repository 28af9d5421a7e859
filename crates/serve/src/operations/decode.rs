//! Reads a record into the type of its request. Unlike `serde_json`'s, the errors name the key at fault, and every
//! unknown key at once.

use std::fmt::{self, Display};

use prompthone_project::record::Record;
use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::Value;

/// `passed_over` are the keys that the caller reads itself.
pub(super) fn request<R: DeserializeOwned>(record: &Record, passed_over: &[&str]) -> anyhow::Result<R> {
    Ok(R::deserialize(Body { record, passed_over })?)
}

struct Body<'a> {
    record: &'a Record<'a>,
    passed_over: &'a [&'a str],
}

impl<'de> Deserializer<'de> for Body<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &[&str], visitor: V) -> Result<V::Value, Error> {
        let (text, options) = keys.split_at(keys.len().min(1));
        let known = [text, self.passed_over, options].concat();
        let unknown: Vec<&str> = self.record.fields().map(|(key, _)| key).filter(|key| !known.contains(key)).collect();
        if unknown.is_empty() {
            return self.deserialize_any(visitor);
        }
        let noun = if unknown.len() == 1 { "option" } else { "options" };
        Err(Error(format!("unknown {noun} `{}`; expected one of {}", unknown.join("`, `"), known.join(", "))))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let own = self.record.fields().filter(|(key, _)| !self.passed_over.contains(key));
        visitor.visit_map(MapDeserializer::new(own.map(|(key, json)| (key, Field { record: self.record, key, json }))))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

#[derive(Clone, Copy)]
struct Field<'a> {
    record: &'a Record<'a>,
    key: &'a str,
    json: &'a str,
}

impl Field<'_> {
    /// By way of a `Value`, or the error would give a column that counts from the value's start.
    fn decode<T>(self, decode: impl FnOnce(Value) -> serde_json::Result<T>) -> Result<T, Error> {
        serde_json::from_str(self.json).and_then(decode).map_err(|error| Error(format!("`{}`: {error}", self.key)))
    }
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.decode(|value| value.deserialize_any(visitor))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.json == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.record.string(self.key).map_err(de::Error::custom)?;
        visitor.visit_string(text)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let strings = self.record.strings_by_key(self.key).map_err(de::Error::custom)?;
        visitor.visit_map(MapDeserializer::new(strings.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.decode(|value| value.deserialize_enum(name, variants, visitor))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Field<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[derive(Debug)]
struct Error(String);

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self(format!("no `{key}` key"))
    }
}
