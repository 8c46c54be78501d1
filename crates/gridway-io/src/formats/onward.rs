//! Lets an encoder that goes back to fill in its header write to a stream, without the file being held in memory.

use std::io::{self, Seek, SeekFrom, Write};

/// The part of a file that may be written twice. A TIFF's header ends with the place of its directory.
const HEADER_BYTES: usize = 8;

pub(super) struct Onward<'a> {
    out: &'a mut dyn Write,
    header: [u8; HEADER_BYTES],
    position: u64,
    /// How much has gone to `out`, or is held as the header.
    end: u64,
}

/// Runs `encode` twice: once to learn the header, and once for what follows it.
pub(super) fn write(out: &mut dyn Write, encode: impl Fn(&mut Onward) -> io::Result<()>) -> io::Result<()> {
    let (header, end) = ([0; HEADER_BYTES], HEADER_BYTES as u64);
    let mut rehearsal = Onward { out: &mut io::sink(), header, position: 0, end };
    encode(&mut rehearsal)?;
    out.write_all(&rehearsal.header)?;
    encode(&mut Onward { out, header, position: 0, end })
}

impl Write for Onward<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if self.position < HEADER_BYTES as u64 {
            (&mut self.header[self.position as usize..]).write(bytes)?
        } else if self.position == self.end {
            self.out.write(bytes)?
        } else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        self.position += written as u64;
        self.end = self.end.max(self.position);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Seek for Onward<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(position) = to else { return Err(io::ErrorKind::NotSeekable.into()) };
        self.position = position;
        Ok(position)
    }
}
