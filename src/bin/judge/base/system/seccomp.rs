//! A filter for the system calls that Landlock does not cover. It is plain data, which `unix` hands to the kernel.

/// One instruction of classic BPF.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Instruction {
	code: u16,
	skip_if_true: u8,
	skip_if_false: u8,
	value: u32,
}

#[derive(Clone, Copy)]
enum Treatment {
	Refuse,
	/// It does nothing, and reports success, since linkers and archivers stop if it fails.
	Ignore,
	/// Its first argument must name the process itself.
	OnlyOwn,
	/// It is ignored unless it is about an open file, and so has no path.
	IgnoreByPath,
	/// Datagrams could be sent to any socket that has a name.
	NoDatagrams,
}

use Treatment::*;

/// Stands for a call that a processor's table lacks.
const NONE: u32 = 0xffff;

/// A name, its numbers on x86-64 and on AArch64, and what is done with it.
type Call = (&'static str, [u32; 2], Treatment);

const CALLS: [Call; 37] = [
	("socket", [41, 198], Refuse),
	("socketpair", [53, 199], NoDatagrams),
	("io_uring_setup", [425, 425], Refuse),
	("truncate", [76, 45], Refuse),
	("chmod", [90, NONE], Ignore),
	("fchmod", [91, 52], Ignore),
	("fchmodat", [268, 53], Ignore),
	("fchmodat2", [452, 452], Ignore),
	("chown", [92, NONE], Ignore),
	("fchown", [93, 55], Ignore),
	("lchown", [94, NONE], Ignore),
	("fchownat", [260, 54], Ignore),
	("utime", [132, NONE], Ignore),
	("utimes", [235, NONE], Ignore),
	("futimesat", [261, NONE], Ignore),
	("utimensat", [280, 88], IgnoreByPath),
	("setxattr", [188, 5], Ignore),
	("lsetxattr", [189, 6], Ignore),
	("fsetxattr", [190, 7], Ignore),
	("removexattr", [197, 14], Ignore),
	("lremovexattr", [198, 15], Ignore),
	("fremovexattr", [199, 16], Ignore),
	("setxattrat", [463, 463], Ignore),
	("removexattrat", [466, 466], Ignore),
	("file_setattr", [469, 469], Ignore),
	("shmget", [29, 194], Refuse),
	("shmat", [30, 196], Refuse),
	("semget", [64, 190], Refuse),
	("msgget", [68, 186], Refuse),
	("mq_open", [240, 180], Refuse),
	("add_key", [248, 217], Refuse),
	("keyctl", [250, 219], Refuse),
	("prlimit64", [302, 261], OnlyOwn),
	("setpriority", [141, 140], Ignore),
	("sched_setaffinity", [203, 122], OnlyOwn),
	("sched_setscheduler", [144, 119], OnlyOwn),
	("sched_setattr", [314, 274], OnlyOwn),
];

const SIGNALS: [Call; 6] = [
	("kill", [62, 129], OnlyOwn),
	("tkill", [200, 130], OnlyOwn),
	("tgkill", [234, 131], OnlyOwn),
	("rt_sigqueueinfo", [129, 138], OnlyOwn),
	("rt_tgsigqueueinfo", [297, 240], OnlyOwn),
	("pidfd_send_signal", [424, 424], Refuse),
];

pub const IS_KNOWN_PROCESSOR: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
const COLUMN: usize = cfg!(target_arch = "aarch64") as usize;
const ARCHITECTURES: [u32; 2] = [0xc000_003e, 0xc000_00b7];
/// The calls of the x32 interface start here.
const FOREIGN_CALLS: u32 = 0x4000_0000;

/// Places in what the kernel shows the filter.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const ARGUMENTS: [u32; 2] = [16, 24];

const ALLOW: Instruction = plain(0x06, 0x7fff_0000);
const SUCCEED: Instruction = plain(0x06, 0x0005_0000);
/// With EPERM.
const FAIL: Instruction = plain(0x06, 0x0005_0001);
/// Stands for the id of the process, which is known only after the fork.
const OWN_ID: u32 = u32::MAX;

const fn plain(code: u16, value: u32) -> Instruction {
	Instruction { code, skip_if_true: 0, skip_if_false: 0, value }
}

fn load(place: u32) -> Instruction {
	plain(0x20, place)
}

fn if_equal(value: u32, skip_if_true: u8, skip_if_false: u8) -> Instruction {
	Instruction { code: 0x15, skip_if_true, skip_if_false, value }
}

impl Treatment {
	fn instructions(self) -> Vec<Instruction> {
		let (mask_type, datagrams) = (plain(0x54, 0xf), 2);
		match self {
			Refuse => vec![FAIL],
			Ignore => vec![SUCCEED],
			OnlyOwn => vec![load(ARGUMENTS[0]), if_equal(0, 2, 0), if_equal(OWN_ID, 1, 0), FAIL, ALLOW],
			IgnoreByPath => {
				vec![load(ARGUMENTS[1]), if_equal(0, 0, 2), load(ARGUMENTS[1] + 4), if_equal(0, 1, 0), SUCCEED, ALLOW]
			}
			NoDatagrams => vec![load(ARGUMENTS[1]), mask_type, if_equal(datagrams, 0, 1), FAIL, ALLOW],
		}
	}
}

/// The supervisor takes this on itself, once, since that costs as much as running a small case.
pub fn general_filter() -> Vec<Instruction> {
	filter(&CALLS)
}

/// For each program, where Landlock is too old to keep signals inside. The supervisor must be able to send them.
pub fn signal_filter() -> Vec<Instruction> {
	filter(&SIGNALS)
}

fn filter(calls: &[Call]) -> Vec<Instruction> {
	let if_foreign = Instruction { code: 0x35, skip_if_true: 0, skip_if_false: 1, value: FOREIGN_CALLS };
	let mut filter =
		vec![load(ARCHITECTURE), if_equal(ARCHITECTURES[COLUMN], 1, 0), FAIL, load(NUMBER), if_foreign, FAIL];
	for (_, numbers, treatment) in calls {
		let instructions = treatment.instructions();
		filter.push(if_equal(numbers[COLUMN], 0, instructions.len() as u8));
		filter.extend(instructions);
	}
	filter.push(ALLOW);
	filter
}

/// It allocates nothing, so it may run between fork and exec.
pub fn fill_in_own_id(filter: &mut [Instruction]) {
	filter.iter_mut().filter(|it| it.value == OWN_ID).for_each(|it| it.value = std::process::id());
}
