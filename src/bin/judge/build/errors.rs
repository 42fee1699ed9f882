//! What can be wrong with the machine's compilers.

messages! {
	cannot_run(language, said)
		"even an empty {language} program fails to run here, so nothing was marked. If the sandbox is the cause, --unconfined does without it.\n{said}"
		"连空的 {language} 程序也无法正常运行，因此没有批改。如果原因是沙箱，可以加上 --unconfined。\n{said}"
	program_removed()
		"the compiled program disappeared before it could be run. An antivirus may have removed it; let it skip the temporary folder"
		"编译出的程序还没运行就不见了，可能被杀毒软件删除；请把临时文件夹加入杀毒软件的信任区"
	no_compiler(program, language)
		"cannot find {program}, which {language} programs need; please install it"
		"找不到 {program}，评测 {language} 程序需要它，请先安装"
	broken_compiler(language, output)
		"this machine's {language} tools fail even on an empty program (if only in the sandbox, see --unconfined):\n{output}"
		"本机的 {language} 工具连空程序也处理不了（如果只在沙箱中出错，请参看 --unconfined）：\n{output}"
}
