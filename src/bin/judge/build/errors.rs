//! What can be wrong with the machine's compilers.

messages! {
	no_compiler(program, language)
		"cannot find {program}, which {language} programs need; please install it"
		"找不到 {program}，评测 {language} 程序需要它，请先安装"
	broken_compiler(language, output)
		"this machine's {language} tools fail even on an empty program (if only in the sandbox, see --unconfined):\n{output}"
		"本机的 {language} 工具连空程序也处理不了（如果只在沙箱中出错，请参看 --unconfined）：\n{output}"
	compiler_hindered(file, line)
		"the machine kept the compiler from finishing {file}: {line}" "本机的资源不足，编译器无法完成 {file}：{line}"
}
