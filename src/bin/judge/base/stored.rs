//! Turns plain data into bytes and back, for the result cache and for the socket to a supervisor.
//!
//! Only the build of `judge` that wrote the bytes reads them, so the format has no version.

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

pub trait Stored: Sized {
	fn write(&self, bytes: &mut Vec<u8>);

	/// Takes a value from the front. `None` if the bytes are damaged.
	fn read(bytes: &mut &[u8]) -> Option<Self>;

	fn to_bytes(&self) -> Vec<u8> {
		let mut bytes = Vec::new();
		self.write(&mut bytes);
		bytes
	}
}

/// Implements `Stored`, given the fields of a struct or the variants of an enum.
macro_rules! stored {
	(struct $name:ident { $($field:ident),* }) => {
		impl $crate::base::stored::Stored for $name {
			fn write(&self, bytes: &mut Vec<u8>) {
				$($crate::base::stored::Stored::write(&self.$field, bytes);)*
			}

			fn read(bytes: &mut &[u8]) -> Option<$name> {
				Some($name { $($field: $crate::base::stored::Stored::read(bytes)?),* })
			}
		}
	};
	(enum $name:ident { $($variant:ident $(($part:ident))?),* }) => {
		impl $crate::base::stored::Stored for $name {
			fn write(&self, bytes: &mut Vec<u8>) {
				match self {
					$($name::$variant $(($part))? => {
						$crate::base::stored::write_slice(stringify!($variant).as_bytes(), bytes);
						$($crate::base::stored::Stored::write($part, bytes);)?
					})*
				}
			}

			fn read(bytes: &mut &[u8]) -> Option<$name> {
				let variant = $crate::base::stored::read_slice(bytes)?;
				$(if variant == stringify!($variant).as_bytes() {
					$(let $part = $crate::base::stored::Stored::read(bytes)?;)?
					return Some($name::$variant $(($part))?);
				})*
				None
			}
		}
	};
}

macro_rules! stored_numbers {
	($($number:ty),*) => {
		$(impl Stored for $number {
			fn write(&self, bytes: &mut Vec<u8>) {
				bytes.extend(self.to_le_bytes());
			}

			fn read(bytes: &mut &[u8]) -> Option<$number> {
				let mut raw = [0; std::mem::size_of::<$number>()];
				bytes.read_exact(&mut raw).ok()?;
				Some(<$number>::from_le_bytes(raw))
			}
		})*
	};
}

stored_numbers!(u8, i32, u32, u64, usize, f64);

pub fn write_slice(slice: &[u8], bytes: &mut Vec<u8>) {
	(slice.len() as u64).write(bytes);
	bytes.extend(slice);
}

pub fn read_slice<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
	let length = usize::try_from(u64::read(bytes)?).ok()?;
	let slice = bytes.get(..length)?;
	*bytes = &bytes[length..];
	Some(slice)
}

/// A value with its length in front, to be sent down a socket.
#[cfg_attr(not(unix), allow(dead_code))]
pub fn framed(value: &impl Stored) -> Vec<u8> {
	value.to_bytes().to_bytes()
}

#[cfg_attr(not(unix), allow(dead_code))]
pub fn read_framed<T: Stored>(source: &mut impl Read) -> io::Result<T> {
	let mut length = [0; 8];
	source.read_exact(&mut length)?;
	let mut bytes = Vec::new();
	source.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
	T::read(&mut &bytes[..]).ok_or_else(|| ErrorKind::UnexpectedEof.into())
}

impl Stored for bool {
	fn write(&self, bytes: &mut Vec<u8>) {
		bytes.push(u8::from(*self));
	}

	fn read(bytes: &mut &[u8]) -> Option<bool> {
		Some(u8::read(bytes)? != 0)
	}
}

impl Stored for String {
	fn write(&self, bytes: &mut Vec<u8>) {
		write_slice(self.as_bytes(), bytes);
	}

	fn read(bytes: &mut &[u8]) -> Option<String> {
		String::from_utf8(read_slice(bytes)?.to_vec()).ok()
	}
}

impl Stored for Duration {
	fn write(&self, bytes: &mut Vec<u8>) {
		(self.as_micros() as u64).write(bytes);
	}

	fn read(bytes: &mut &[u8]) -> Option<Duration> {
		u64::read(bytes).map(Duration::from_micros)
	}
}

impl<T: Stored> Stored for Vec<T> {
	fn write(&self, bytes: &mut Vec<u8>) {
		(self.len() as u64).write(bytes);
		self.iter().for_each(|item| item.write(bytes));
	}

	fn read(bytes: &mut &[u8]) -> Option<Vec<T>> {
		(0..u64::read(bytes)?).map(|_| T::read(bytes)).collect()
	}
}

impl<T: Stored> Stored for Option<T> {
	fn write(&self, bytes: &mut Vec<u8>) {
		self.is_some().write(bytes);
		self.iter().for_each(|value| value.write(bytes));
	}

	fn read(bytes: &mut &[u8]) -> Option<Option<T>> {
		match bool::read(bytes)? {
			true => T::read(bytes).map(Some),
			false => Some(None),
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_value_comes_back_whole_or_not_at_all() {
		let value = vec![Some("a\0\n甲".to_string()), None, Some(String::new())];
		let read = |mut bytes: &[u8]| read_framed::<Vec<Option<String>>>(&mut bytes).ok();
		let bytes = framed(&value);
		assert_eq!(read(&bytes), Some(value));
		assert!((0..bytes.len()).all(|cut| read(&bytes[..cut]).is_none()));
		assert_eq!(read(&[0xff; 40]), None);
	}
}
