//! What the characters of text maps and tables stand for.

use gridway::{EVERY_WAY, Legend, Symbol};

use crate::Error;
use crate::error::Result;

/// No UTF-8 text holds these bytes, so they can stand in for the characters beyond ASCII.
const SPARE_BYTES: [u8; 13] = [0xc0, 0xc1, 0xf5, 0xf6, 0xf7, 0xf8, 0xf9, 0xfa, 0xfb, 0xfc, 0xfd, 0xfe, 0xff];

const STAIRS: &[u8] = b"Hh";

#[derive(Clone, Debug)]
pub(crate) struct Characters {
    pub legend: Legend,
    wide: Vec<(char, u8)>,
    /// The usual letters for stairs, but for those that were given a meaning.
    unclaimed: Vec<u8>,
}

impl Characters {
    pub fn new(legend: Legend) -> Self {
        Self { legend, wide: Vec::new(), unclaimed: Vec::new() }
    }

    /// The usual legend, with `extra` on top.
    pub fn with(extra: &[(char, Symbol)]) -> Result<Self> {
        let mut characters = Self { unclaimed: STAIRS.into(), ..Self::new(Legend::text()) };
        for &(character, symbol) in extra {
            if matches!(symbol, Symbol::OneWay(ways) if ways > EVERY_WAY) {
                return Err(Error::new(format!(
                    "the ways out of {character:?} must be a sum of 1 east, 2 south, 4 west and 8 north"
                )));
            }
            characters.unclaimed.retain(|&letter| char::from(letter) != character);
            let byte = if character.is_ascii() {
                character as u8
            } else {
                let is_usable = |byte: &u8| characters.legend.get(*byte).is_none_or(|known| known == symbol);
                let byte = SPARE_BYTES.into_iter().find(is_usable);
                let byte =
                    byte.ok_or_else(|| Error::new("characters beyond ASCII can have 13 meanings at most"))?;
                characters.wide.insert(0, (character, byte));
                byte
            };
            characters.legend = characters.legend.with(&[byte], symbol);
        }
        Ok(characters)
    }

    /// The legend that tells formats, titles and labels apart. An `H` is stairs only where it cannot be part of a
    /// title or a label, unless the user has said what it is.
    pub fn without_stairs(&self) -> Self {
        let kept = (0..=u8::MAX).filter(|byte| !self.unclaimed.contains(byte));
        let symbols = kept.filter_map(|byte| Some((byte, self.legend.get(byte)?)));
        let legend = symbols.fold(Legend::empty(), |legend, (byte, symbol)| legend.with(&[byte], symbol));
        Self { wide: self.wide.clone(), ..Self::new(legend) }
    }

    /// Whether a field is such an `H`.
    pub fn may_be_label(&self, field: &str) -> bool {
        matches!(field.as_bytes(), [byte] if self.unclaimed.contains(byte))
    }

    /// The byte by which the legend knows `character`.
    pub fn byte_of(&self, character: char) -> Option<u8> {
        let wide = || self.wide.iter().find(|(known, _)| *known == character).map(|(_, byte)| *byte);
        if character.is_ascii() { self.legend.get(character as u8).map(|_| character as u8) } else { wide() }
    }

    pub fn symbol_of(&self, character: char) -> Option<Symbol> {
        self.legend.get(self.byte_of(character)?)
    }
}
