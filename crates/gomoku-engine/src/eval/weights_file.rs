//! The envelope of every weights file: a name, a version, 16-bit numbers and a checksum.
//!
//! | Bytes | Content, little-endian |
//! | --- | --- |
//! | 8 | `LUDENSNN` for a network, `LUDENSPE` for the pattern evaluation |
//! | 4 | The format version, which fixes the order and the scale of the numbers |
//! | 2 each | The numbers |
//! | 4 | CRC-32 of all that comes before |

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;

/// Why a weights file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It starts with another name.
    #[error("it is not a Ludens weights file of this kind")]
    Kind,
    /// It has a format version that this release doesn't know.
    #[error("it has format version {0}, and this Ludens reads version {VERSION}")]
    Version(u32),
    /// It is cut short, or made for another size of model.
    #[error("it has {0} bytes in place of {1}: it is truncated or made for another model")]
    Length(usize, usize),
    /// Its content was changed.
    #[error("it is damaged: its checksum doesn't match")]
    Checksum,
}

/// The `count` numbers of a file.
pub fn read(bytes: &[u8], name: &[u8; 8], count: usize) -> Result<Vec<i16>, WeightsError> {
    let version =
        bytes.strip_prefix(name).and_then(<[u8]>::first_chunk).ok_or(WeightsError::Kind)?;
    if u32::from_le_bytes(*version) != VERSION {
        return Err(WeightsError::Version(u32::from_le_bytes(*version)));
    }
    let end = HEADER_BYTES + 2 * count;
    if bytes.len() != end + 4 {
        return Err(WeightsError::Length(bytes.len(), end + 4));
    }
    if crc32fast::hash(&bytes[..end]).to_le_bytes() != bytes[end..] {
        return Err(WeightsError::Checksum);
    }
    Ok(bytes[HEADER_BYTES..end]
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair))
        .collect())
}

/// A file of these numbers.
pub fn write(name: &[u8; 8], numbers: impl Iterator<Item = i16>) -> Vec<u8> {
    let mut bytes = [name.as_slice(), &VERSION.to_le_bytes()].concat();
    bytes.extend(numbers.flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frozen: every release must read it.
    const V1: &[u8] = b"LUDENSPE\x01\0\0\0\x07\0\xfe\xff\xde\x6a\x11\xc3";

    #[test]
    fn version_one_opens_and_each_kind_of_damage_is_named() {
        assert_eq!(write(b"LUDENSPE", [7, -2].into_iter()), V1);
        let changed = |at: usize| [&V1[..at], &[9], &V1[at + 1..]].concat();
        let read = |bytes: &[u8]| read(bytes, b"LUDENSPE", 2);
        assert_eq!(read(V1), Ok(vec![7, -2]));
        assert_eq!(read(&changed(7)), Err(WeightsError::Kind));
        assert_eq!(read(&changed(8)), Err(WeightsError::Version(9)));
        assert_eq!(read(&changed(13)), Err(WeightsError::Checksum));
        assert_eq!(read(&V1[..15]), Err(WeightsError::Length(15, 20)));
    }
}
