//! The faults of the machine that stop a run.

messages! {
	cannot_start(path, cause) "cannot start {path}: {cause}" "无法启动 {path}：{cause}"
	not_executable(folder)
		"programs cannot be run from the temporary folder {folder}; it may be mounted noexec."
		"临时文件夹 {folder} 里的程序无法运行，它可能是以 noexec 方式挂载的。"
	disk_nearly_full(folder)
		"the disk of the temporary folder {folder} is full, or nearly; please free some space."
		"临时文件夹 {folder} 所在的磁盘已满或快满了，请腾出一些空间。"
	low_ceiling()
		"a program crashed while the system (see ulimit -aH) allowed less time, memory, stack or file size than the limits do"
		"程序异常终止，而系统允许的时间、内存、栈或文件大小（见 ulimit -aH）低于评测的限制，无法判断是谁的问题"
}
