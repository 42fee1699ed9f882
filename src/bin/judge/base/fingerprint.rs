//! A fingerprint of some bytes that may be stored. Unlike a `Digest`, it is the same in every release and on every system.
//!
//! It is SipHash-1-3 with a key of zeros, taken twice: of a byte 0 or 1, the length in eight bytes, and the content.

/// In hexadecimal digits.
pub const LENGTH: usize = 32;

pub fn of(content: &[u8]) -> String {
	let half = |which: u8| {
		let length = (content.len() as u64).to_le_bytes();
		sip_hash(&[&[which][..], &length, content].concat())
	};
	format!("{:016x}{:016x}", half(0), half(1))
}

/// The start of a fingerprint, short enough to type. The letter keeps a spreadsheet from reading it as a number.
pub fn short(whole: &str) -> String {
	whole.get(..8).map(|start| format!("v{start}")).unwrap_or_default()
}

fn sip_hash(message: &[u8]) -> u64 {
	const FINAL_ROUNDS: usize = 3;
	let mut state = [*b"somepseu", *b"dorandom", *b"lygenera", *b"tedbytes"].map(u64::from_be_bytes);
	let blocks = message.chunks_exact(8);
	let last = little_endian(blocks.remainder()) | (message.len() as u64) << 56;
	for block in blocks.map(little_endian).chain([last]) {
		state[3] ^= block;
		mix(&mut state);
		state[0] ^= block;
	}
	state[2] ^= 0xff;
	for _ in 0..FINAL_ROUNDS {
		mix(&mut state);
	}
	state[0] ^ state[1] ^ state[2] ^ state[3]
}

fn little_endian(bytes: &[u8]) -> u64 {
	bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn mix([a, b, c, d]: &mut [u64; 4]) {
	add_rotate_xor(a, b, 13);
	*a = a.rotate_left(32);
	add_rotate_xor(c, d, 16);
	add_rotate_xor(a, d, 21);
	add_rotate_xor(c, b, 17);
	*c = c.rotate_left(32);
}

fn add_rotate_xor(sum: &mut u64, other: &mut u64, bits: u32) {
	*sum = sum.wrapping_add(*other);
	*other = other.rotate_left(bits) ^ *sum;
}

#[cfg(test)]
mod tests {
	use super::*;

	/// The values are what Rust's own SipHash-1-3 gives, which version 0.2.0 stored.
	#[test]
	fn stored_fingerprints_still_match() {
		assert_eq!(of(b""), "66b1b52b4f6ef1c4dc58fdc2e5c5babe");
		assert_eq!(of("pupil,total\r\n学生甲,100\r\n".as_bytes()), "1fa68c332eac844a53724402b20bcca0");
	}
}
