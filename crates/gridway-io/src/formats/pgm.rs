//! PGM pictures, binary and plain. Read here because general decoders rescale the values, which a layer needs
//! as they are.

use super::picture::Picture;
use crate::Error;
use crate::error::Result;
use crate::options::Options;

/// The next number, after any white space and comments.
fn number(bytes: &[u8], at: &mut usize, name: &str) -> Result<u32> {
    let mut is_comment = false;
    while let Some(&byte) =
        bytes.get(*at).filter(|&&byte| is_comment || byte == b'#' || byte.is_ascii_whitespace())
    {
        is_comment = byte == b'#' || (is_comment && byte != b'\n' && byte != b'\r');
        *at += 1;
    }
    let start = *at;
    *at += bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let value = str::from_utf8(&bytes[start..*at]).ok().and_then(|digits| digits.parse().ok());
    let cause = if start == bytes.len() { "the file ends before" } else { "expected a whole number as" };
    value.ok_or_else(|| Error::new(format!("byte {start}: {cause} {name}")))
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Picture> {
    let (&[b'P', kind @ (b'2' | b'5'), ..], mut at) = (bytes, 2) else {
        return Err(Error::new("this does not begin with P2 or P5, as a PGM does"));
    };
    let (cols, rows) =
        (u64::from(number(bytes, &mut at, "the width")?), u64::from(number(bytes, &mut at, "the height")?));
    let white = u16::try_from(number(bytes, &mut at, "the value of white")?).ok().filter(|&white| white > 0);
    let white =
        white.ok_or_else(|| Error::new(format!("byte {at}: the value of white must be from 1 to 65535")))?;
    let size = if white > 255 { 2 } else { 1 };
    let (needed, held) = (
        (rows * cols).saturating_mul(if kind == b'5' { size } else { 1 }),
        bytes.len().saturating_sub(at + 1),
    );
    if needed > held as u64 {
        return Err(Error::new(format!(
            "the header declares {rows} x {cols} pixels, but only {held} bytes follow it"
        )));
    }
    let cells = options.admit(rows, cols, 10)?;
    let mut samples = Vec::new();
    if kind == b'5' {
        // A header saved with CRLF has one more byte before the pixels.
        let skipped = if bytes[at..].starts_with(b"\r\n") && held as u64 == needed + 1 { 2 } else { 1 };
        samples.extend(&bytes[at + skipped..][..needed as usize]);
    } else {
        for _ in 0..cells {
            let value = number(bytes, &mut at, "a pixel")?;
            if value > white.into() {
                return Err(Error::new(format!(
                    "byte {at}: the pixel {value} is brighter than white, {white}"
                )));
            }
            samples.extend(&value.to_be_bytes()[4 - size as usize..]);
        }
    }
    Ok(Picture {
        shape: (rows as usize, cols as usize),
        channels: 1,
        samples,
        white,
        stretch: 1,
        is_lossy: false,
    })
}
