//! Times whole processes side by side, and checks every answer.

#![deny(unsafe_code)]

mod judging;
mod measure;
mod scaling;
#[path = "../../tests/support/mod.rs"]
mod support;
#[allow(dead_code)]
#[path = "../../src/bin/judge/base/system/mod.rs"]
mod system;
mod teaching;
mod workloads;

use measure::{Contender, Workbench};
use std::process::exit;

const USAGE: &str = "\
Usage: cargo bench -- [NAME...] [--peer COMMAND]... [--input FILE] [--list]

  NAME            run the workloads whose names contain this; the slowest run only if named in full
  --peer COMMAND  also time this program, which gets each chosen input on stdin
  --input FILE    use this input instead; its answer is in the .out file beside it
  --list          show the names";

#[derive(Default)]
struct Request {
	names: Vec<String>,
	peers: Vec<Contender>,
	input: Option<String>,
	list: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
	Quick,
	Slow,
}

impl Request {
	fn wants(&self, name: &str, pace: Pace) -> bool {
		if self.list {
			println!("{name}{}", if pace == Pace::Slow { " (slow)" } else { "" });
			return false;
		}
		let matches = |asked: &String| asked == name || (pace == Pace::Quick && name.contains(asked));
		self.names.iter().any(matches) || (self.names.is_empty() && pace == Pace::Quick)
	}
}

fn main() {
	let arguments: Vec<String> = std::env::args().skip(1).collect();
	if arguments.first().map_or(false, |first| first == measure::HELPER) {
		return measure::helper(&arguments[1..]);
	}
	let request = parse(arguments).unwrap_or_else(|| fail(USAGE));
	let workloads: Vec<_> =
		workloads::all().into_iter().filter(|workload| request.wants(&workload.name, workload.pace)).collect();
	let studies: Vec<_> = judging::STUDIES.iter().filter(|study| request.wants(study.name, study.pace)).collect();
	if workloads.is_empty() && studies.is_empty() && !request.list {
		fail("no workload has such a name; see --list");
	}
	let bench = Workbench::create();
	for workload in workloads {
		workload.run(&bench, &request.peers, request.input.as_deref());
	}
	studies.iter().for_each(|study| (study.run)(&bench));
}

fn parse(arguments: Vec<String>) -> Option<Request> {
	let (mut request, mut rest) = (Request::default(), arguments.into_iter());
	while let Some(argument) = rest.next() {
		match argument.as_str() {
			"--bench" => {}
			"--list" => request.list = true,
			"--peer" => request.peers.push(Contender::from_command(&rest.next()?)?),
			"--input" => request.input = Some(rest.next()?),
			_ if argument.starts_with('-') => return None,
			_ => request.names.push(argument),
		}
	}
	Some(request)
}

fn fail(message: &str) -> ! {
	eprintln!("{message}");
	exit(2)
}
