//! Unpacks zlib and gzip streams (RFC 1950, 1951 and 1952), in which Lemon and Cena keep their settings.

use super::{Result, MEBIBYTE};

pub const MOST_BYTES: usize = 32 * MEBIBYTE as usize;
const LONGEST_CODE: usize = 15;
const END_OF_BLOCK: usize = 256;
const ORDER_OF_LENGTHS: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

messages! {
	damaged(at) "its packed data is damaged, or cut short, near byte {at}" "压缩的数据在第 {at} 字节附近损坏或不完整"
	too_large(most) "it unpacks to more than {most} MiB" "解压后超过 {most} MiB"
}

pub fn is_gzip(bytes: &[u8]) -> bool {
	bytes.starts_with(&[0x1f, 0x8b])
}

pub fn zlib(packed: &[u8]) -> Result<Vec<u8>> {
	unpack(packed, |stream| {
		stream.bytes(2).filter(|header| header[0] % 16 == 8)?;
		stream.blocks()?;
		(stream.bytes(4)? == adler32(&stream.output).to_be_bytes()).then_some(())
	})
}

pub fn gzip(packed: &[u8]) -> Result<Vec<u8>> {
	unpack(packed, |stream| {
		stream.gzip_header()?;
		stream.blocks()?;
		(stream.bytes(4)? == crc32(&stream.output).to_le_bytes()).then_some(())
	})
}

fn unpack(packed: &[u8], read: fn(&mut Inflater) -> Option<()>) -> Result<Vec<u8>> {
	let mut stream = Inflater { packed, bit: 0, output: Vec::new() };
	match read(&mut stream) {
		_ if stream.output.len() > MOST_BYTES => Err(too_large(MOST_BYTES as u64 / MEBIBYTE)),
		Some(()) => Ok(stream.output),
		None => Err(damaged(stream.bit / 8)),
	}
}

/// A canonical Huffman code: for each length, the symbols that have it, in order.
struct Huffman([Vec<usize>; LONGEST_CODE + 1]);

impl Huffman {
	fn of(lengths: &[usize]) -> Huffman {
		let mut code = Huffman(Default::default());
		for (symbol, &length) in lengths.iter().enumerate() {
			code.0[length].push(symbol);
		}
		code
	}
}

/// Each step gives `None` if the stream is damaged.
struct Inflater<'a> {
	packed: &'a [u8],
	bit: usize,
	output: Vec<u8>,
}

impl<'a> Inflater<'a> {
	fn bits(&mut self, count: usize) -> Option<usize> {
		let mut number = 0;
		for place in 0..count {
			number |= usize::from(self.packed.get(self.bit / 8)? >> (self.bit % 8) & 1) << place;
			self.bit += 1;
		}
		Some(number)
	}

	/// They start at a whole byte.
	fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
		let start = (self.bit + 7) / 8;
		let bytes = self.packed.get(start..start + count)?;
		self.bit = 8 * (start + count);
		Some(bytes)
	}

	fn gzip_header(&mut self) -> Option<()> {
		const CHECKSUM: u8 = 2;
		const EXTRA: u8 = 4;
		const NAME: u8 = 8;
		const COMMENT: u8 = 16;
		let flags = self.bytes(10)?[3];
		if flags & EXTRA != 0 {
			let length = self.bits(16)?;
			self.bytes(length)?;
		}
		for text in [NAME, COMMENT] {
			while flags & text != 0 && self.bits(8)? != 0 {}
		}
		if flags & CHECKSUM != 0 {
			self.bytes(2)?;
		}
		Some(())
	}

	fn blocks(&mut self) -> Option<()> {
		loop {
			let is_last = self.bits(1)? == 1;
			match self.bits(2)? {
				0 => self.plain_block()?,
				1 => self.coded_block(&fixed_lengths(), &[5; 30])?,
				2 => self.dynamic_block()?,
				_ => return None,
			}
			if is_last || self.output.len() > MOST_BYTES {
				return Some(());
			}
		}
	}

	fn plain_block(&mut self) -> Option<()> {
		let header = self.bytes(4)?;
		let bytes = self.bytes(u16::from_le_bytes([header[0], header[1]]).into())?;
		self.output.extend(bytes);
		Some(())
	}

	fn dynamic_block(&mut self) -> Option<()> {
		let literals = self.bits(5)? + 257;
		let distances = self.bits(5)? + 1;
		let mut lengths_of_lengths = [0; 19];
		for &symbol in &ORDER_OF_LENGTHS[..self.bits(4)? + 4] {
			lengths_of_lengths[symbol] = self.bits(3)?;
		}
		let code = Huffman::of(&lengths_of_lengths);
		let mut lengths = Vec::new();
		while lengths.len() < literals + distances {
			let (length, times) = match self.symbol(&code)? {
				16 => (*lengths.last()?, 3 + self.bits(2)?),
				17 => (0, 3 + self.bits(3)?),
				18 => (0, 11 + self.bits(7)?),
				length => (length, 1),
			};
			lengths.resize(lengths.len() + times, length);
		}
		self.coded_block(&lengths[..literals], &lengths[literals..])
	}

	fn coded_block(&mut self, literal_lengths: &[usize], distance_lengths: &[usize]) -> Option<()> {
		let literals = Huffman::of(literal_lengths);
		let distances = Huffman::of(distance_lengths);
		while self.output.len() <= MOST_BYTES {
			match self.symbol(&literals)? {
				END_OF_BLOCK => return Some(()),
				byte @ 0..=255 => self.output.push(byte as u8),
				symbol => self.repeat(symbol - END_OF_BLOCK - 1, &distances)?,
			}
		}
		None
	}

	fn repeat(&mut self, length_symbol: usize, distances: &Huffman) -> Option<()> {
		let length = match length_symbol {
			0..=27 => 3 + self.ranged(length_symbol, 4)?,
			28 => 258,
			_ => return None,
		};
		let distance_symbol = self.symbol(distances).filter(|&symbol| symbol < 30)?;
		let distance = 1 + self.ranged(distance_symbol, 2)?;
		let start = self.output.len().checked_sub(distance)?;
		for at in start..start + length {
			self.output.push(self.output[at]);
		}
		Some(())
	}

	/// Symbols come in sets of `step`. Each set after the second covers twice as much, with one more extra bit.
	fn ranged(&mut self, symbol: usize, step: usize) -> Option<usize> {
		if symbol < step {
			return Some(symbol);
		}
		let extra = symbol / step - 1;
		Some(((step + symbol % step) << extra) + self.bits(extra)?)
	}

	fn symbol(&mut self, code: &Huffman) -> Option<usize> {
		// The place among the codes of the length that has been reached.
		let mut place = 0;
		for symbols in &code.0[1..] {
			place = 2 * place + self.bits(1)?;
			if place < symbols.len() {
				return Some(symbols[place]);
			}
			place -= symbols.len();
		}
		None
	}
}

fn fixed_lengths() -> Vec<usize> {
	[&[8; 144][..], &[9; 112], &[7; 24], &[8; 8]].concat()
}

fn adler32(bytes: &[u8]) -> u32 {
	const PRIME: u32 = 65521;
	let (mut sum, mut sum_of_sums) = (1, 0);
	for &byte in bytes {
		sum = (sum + u32::from(byte)) % PRIME;
		sum_of_sums = (sum_of_sums + sum) % PRIME;
	}
	sum_of_sums << 16 | sum
}

fn crc32(bytes: &[u8]) -> u32 {
	const POLYNOMIAL: u32 = 0xedb8_8320;
	let shift = |crc: u32, _| (crc >> 1) ^ (POLYNOMIAL * (crc & 1));
	!bytes.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

#[cfg(all(test, unix))]
mod tests {
	use super::*;
	use crate::base::random::Random;
	use crate::base::scratch::Scratch;

	/// The system's own gzip is the oracle.
	fn packed(content: &[u8]) -> Vec<u8> {
		let folder = Scratch::root().unwrap();
		folder.write("content", content).unwrap();
		std::process::Command::new("gzip").arg("-c").arg(folder.path().join("content")).output().unwrap().stdout
	}

	#[test]
	fn what_gzip_packed_comes_back_and_damage_is_noticed() {
		let mut random = Random(1951);
		for (length, letters) in [(0, 1), (9, 2), (700, 1), (5000, 256), (90_000, 3), (90_000, 40)] {
			let content: Vec<u8> = (0..length).map(|_| random.below(letters) as u8).collect();
			let packed = packed(&content);
			assert_eq!(gzip(&packed).as_ref(), Ok(&content));
			assert!(gzip(&packed[..packed.len() - 5]).is_err());
			for _ in 0..8 {
				let mut damaged = packed.clone();
				damaged[random.below(packed.len())] ^= 1 << random.below(8);
				assert!(gzip(&damaged).map_or(true, |unpacked| unpacked == content));
			}
		}
	}

	#[test]
	fn a_zlib_stream_is_read() {
		// From Python's `zlib.compress(b"abcabcabc")`.
		assert_eq!(zlib(b"\x78\x9c\x4b\x4c\x4a\x4e\x04\x23\x00\x11\x3d\x03\x73").unwrap(), b"abcabcabc");
	}

	#[test]
	fn too_much_is_refused() {
		assert!(gzip(&packed(&vec![0; MOST_BYTES + 1])).unwrap_err().contains("32 MiB"));
	}
}
