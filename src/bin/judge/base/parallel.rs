//! Shares a list of tasks between threads.

use super::Result;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The results are in order. After an error, no further task is begun.
pub fn map<Item: Sync, Output: Send>(
	items: &[Item],
	threads: usize,
	task: impl Fn(&Item) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
	let next = AtomicUsize::new(0);
	let work = || {
		let mut done = Vec::new();
		loop {
			let index = next.fetch_add(1, Ordering::Relaxed);
			match items.get(index).map(&task) {
				None => return Ok(done),
				Some(Ok(output)) => done.push((index, output)),
				Some(Err(error)) => {
					next.fetch_max(items.len(), Ordering::Relaxed);
					return Err(error);
				}
			}
		}
	};
	let shares: Result<Vec<_>> = std::thread::scope(|scope| {
		let workers: Vec<_> = (0..threads.min(items.len())).map(|_| scope.spawn(work)).collect();
		workers.into_iter().map(|worker| worker.join().expect("a worker panicked")).collect()
	});
	let mut results: Vec<_> = shares?.into_iter().flatten().collect();
	results.sort_by_key(|&(index, _)| index);
	Ok(results.into_iter().map(|(_, output)| output).collect())
}
