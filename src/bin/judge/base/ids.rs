//! Lists whose places have a type of their own, so that a pupil's place cannot be taken for a problem's.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy {
	fn at(place: usize) -> Self;
	fn place(self) -> usize;
}

macro_rules! id {
	($(#[$comment:meta])* $name:ident) => {
		$(#[$comment])*
		#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
		pub struct $name(usize);

		impl $crate::base::ids::Id for $name {
			fn at(place: usize) -> $name {
				$name(place)
			}

			fn place(self) -> usize {
				self.0
			}
		}
	};
}

#[derive(Clone)]
pub struct IdList<Key, Item> {
	items: Vec<Item>,
	key: PhantomData<Key>,
}

impl<Key: Id, Item> IdList<Key, Item> {
	pub fn push(&mut self, item: Item) -> Key {
		self.items.push(item);
		Key::at(self.items.len() - 1)
	}

	pub fn len(&self) -> usize {
		self.items.len()
	}

	pub fn ids(&self) -> impl Iterator<Item = Key> {
		(0..self.items.len()).map(Key::at)
	}

	pub fn iter(&self) -> std::slice::Iter<'_, Item> {
		self.items.iter()
	}

	pub fn entries(&self) -> impl Iterator<Item = (Key, &Item)> {
		self.ids().zip(&self.items)
	}

	pub fn find(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Key> {
		self.items.iter().position(is_wanted).map(Key::at)
	}
}

impl<Key, Item> Default for IdList<Key, Item> {
	fn default() -> Self {
		IdList { items: Vec::new(), key: PhantomData }
	}
}

impl<Key, Item> FromIterator<Item> for IdList<Key, Item> {
	fn from_iter<Items: IntoIterator<Item = Item>>(items: Items) -> Self {
		IdList { items: items.into_iter().collect(), key: PhantomData }
	}
}

impl<Key, Item> IntoIterator for IdList<Key, Item> {
	type Item = Item;
	type IntoIter = std::vec::IntoIter<Item>;

	fn into_iter(self) -> Self::IntoIter {
		self.items.into_iter()
	}
}

impl<Key: Id, Item> Index<Key> for IdList<Key, Item> {
	type Output = Item;

	fn index(&self, id: Key) -> &Item {
		&self.items[id.place()]
	}
}

impl<Key: Id, Item> IndexMut<Key> for IdList<Key, Item> {
	fn index_mut(&mut self, id: Key) -> &mut Item {
		&mut self.items[id.place()]
	}
}
