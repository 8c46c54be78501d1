//! What the characters of text maps and tables stand for.

use gridway::{Legend, Symbol};

use crate::Error;
use crate::error::Result;

/// No UTF-8 text holds these bytes, so they can stand in for the characters beyond ASCII.
const SPARE_BYTES: [u8; 13] = [0xc0, 0xc1, 0xf5, 0xf6, 0xf7, 0xf8, 0xf9, 0xfa, 0xfb, 0xfc, 0xfd, 0xfe, 0xff];

#[derive(Clone, Debug)]
pub(crate) struct Characters {
    pub legend: Legend,
    wide: Vec<(char, u8)>,
}

impl Characters {
    pub fn new(legend: Legend) -> Self {
        Self { legend, wide: Vec::new() }
    }

    /// The usual legend, with `extra` on top.
    pub fn with(extra: &[(char, Symbol)]) -> Result<Self> {
        let mut characters = Self::new(Legend::text());
        for &(character, symbol) in extra {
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

    /// The byte by which the legend knows `character`.
    pub fn byte_of(&self, character: char) -> Option<u8> {
        let wide = || self.wide.iter().find(|(known, _)| *known == character).map(|(_, byte)| *byte);
        if character.is_ascii() { self.legend.get(character as u8).map(|_| character as u8) } else { wide() }
    }

    pub fn symbol_of(&self, character: char) -> Option<Symbol> {
        self.legend.get(self.byte_of(character)?)
    }
}
