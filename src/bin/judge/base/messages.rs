//! Lets everything be said in English and in Chinese. Each layer words its own errors; `report` words all results.

use std::sync::atomic::{AtomicBool, Ordering};

static CHINESE: AtomicBool = AtomicBool::new(false);

pub fn speak_chinese(chinese: bool) {
	CHINESE.store(chinese, Ordering::Relaxed);
}

pub fn is_chinese() -> bool {
	CHINESE.load(Ordering::Relaxed)
}

pub fn chosen<T>(english: T, chinese: T) -> T {
	if is_chinese() {
		chinese
	} else {
		english
	}
}

/// Words that are part of some data, in English and then in Chinese.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Phrase(pub &'static str, pub &'static str);

impl std::fmt::Display for Phrase {
	fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
		formatter.write_str(chosen(self.0, self.1))
	}
}

/// Makes a function of each row. A translation that forgets an argument does not compile.
macro_rules! messages {
	($($name:ident($($argument:ident),*) $english:literal $chinese:literal)*) => {
		$(pub fn $name($($argument: impl std::fmt::Display),*) -> String {
			$crate::base::messages::chosen(
				format!($english $(, $argument = $argument)*),
				format!($chinese $(, $argument = $argument)*),
			)
		})*
	};
}

messages! {
	error(message) "error: {message}" "错误：{message}"
	warning(message) "warning: {message}" "警告：{message}"
	on_line(line, what) "line {line}: {what}" "第 {line} 行：{what}"
	in_file(path, what) "{path}: {what}" "{path}：{what}"
	nothing() "(nothing)" "（空）"
	more_lines(count) "... ({count} more)" "……（还有 {count} 行）"
	more_items(count) "... ({count} more)" "……（还有 {count} 项）"
	unknown(kind, word, suggestion, known)
		"unknown {kind} '{word}'.{suggestion} The choices are: {known}" "没有“{word}”这个{kind}。{suggestion}可选的有：{known}"
	did_you_mean(word) " Did you mean {word}?" "是不是想输入 {word}？"

	not_found() "no such file or folder" "文件或文件夹不存在"
	not_permitted() "permission denied" "没有权限"
	already_exists() "a file of that name exists" "已有同名文件"
	not_a_folder() "not a folder" "不是文件夹"
	a_folder() "it is a folder" "这是一个文件夹"
	disk_full() "the disk is full" "磁盘已满"
	cannot_read(path, cause) "cannot read {path}: {cause}" "无法读取 {path}：{cause}"
	cannot_write(path, cause) "cannot write to {path}: {cause}" "无法写入 {path}：{cause}"
	another_temporary_folder(variable)
		"To use another folder for temporary files, set the environment variable {variable}."
		"要改用别的临时文件夹，请设置环境变量 {variable}。"
}
