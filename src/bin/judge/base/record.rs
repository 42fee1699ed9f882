//! A list of byte strings, as it is sent down a pipe or kept in a file.

use std::io::{self, ErrorKind, Read};

pub fn pack(fields: &[impl AsRef<[u8]>]) -> Vec<u8> {
	let mut bytes = (fields.len() as u64).to_le_bytes().to_vec();
	for field in fields.iter().map(AsRef::as_ref) {
		bytes.extend((field.len() as u64).to_le_bytes());
		bytes.extend(field);
	}
	bytes
}

/// A damaged length runs into the end of the input, and is never allocated.
pub fn unpack(source: &mut impl Read) -> io::Result<Vec<Vec<u8>>> {
	(0..length(source)?).map(|_| field(source)).collect()
}

fn field(source: &mut impl Read) -> io::Result<Vec<u8>> {
	let (wanted, mut field) = (length(source)?, Vec::new());
	if source.take(wanted).read_to_end(&mut field)? as u64 == wanted {
		Ok(field)
	} else {
		Err(ErrorKind::UnexpectedEof.into())
	}
}

fn length(source: &mut impl Read) -> io::Result<u64> {
	let mut bytes = [0; 8];
	source.read_exact(&mut bytes)?;
	Ok(u64::from_le_bytes(bytes))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn fields_come_back_whole_or_not_at_all() {
		let bytes = pack(&["", "a\0\n", "甲"]);
		assert_eq!(unpack(&mut &bytes[..]).unwrap(), [&b""[..], b"a\0\n", "甲".as_bytes()]);
		assert!((0..bytes.len()).all(|cut| unpack(&mut &bytes[..cut]).is_err()));
		assert!(unpack(&mut &[0xff; 40][..]).is_err());
	}
}
