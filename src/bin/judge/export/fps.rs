//! FreeProblemSet XML, in the form that HUSTOJ, QDUOJ and Hydro all read: version 1.2, a unit and a whole number for
//! each limit, no empty element, and each input followed by its output.

use super::groups::PlainScoring;
use super::markup::{self, HTML};
use super::materials::Materials;
use super::package::{self, File};
use super::statement::{ProblemStatement, Section};
use super::{wording, Package};
use crate::base::{text, Result, MEBIBYTE};
use crate::model::case::Case;
use crate::model::limits::Allowance;
use crate::problems::Problem;
use std::sync::Arc;

/// Headings, less their case, spaces and brackets.
const INPUT: [&str; 5] = ["input", "inputformat", "输入", "输入格式", "输入描述"];
const OUTPUT: [&str; 5] = ["output", "outputformat", "输出", "输出格式", "输出描述"];

pub fn pack(problem: &Problem, materials: &Materials, scoring: PlainScoring) -> Result<Package> {
	if matches!(scoring, PlainScoring::Groups(_)) {
		return Err(wording::no_groups());
	}
	if problem.checker.is_some() {
		return Err(wording::no_checker_in_fps());
	}
	let statement = materials.statement();
	let sample = statement.sample(&problem.cases);
	let Fields { description, input, output, hint } = Fields::of(statement, sample);
	let prose = |tag, text: &str| element(tag, "", text, wording::the_statement);
	let mut item = prose("title", &statement.title)? + &limits(problem.settings.allowance);
	item += &[prose("description", &description)?, prose("input", &input)?, prose("output", &output)?].concat();
	item += &sample.map_or(Ok(String::new()), |case| pair("sample", "", case))?;
	for (number, case) in package::numbered(&problem.cases) {
		item += &pair("test", &format!(" name=\"{number}\""), case)?;
	}
	item += &prose("hint", &hint)?;
	let document =
		format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.2\">\n<item>\n{item}</item>\n</fps>\n");
	let altered = problem.cases.iter().filter(|case| case.input.is_empty() && problem.has_input());
	let warnings = altered.map(|case| wording::empty_input(&case.name)).collect();
	Ok(Package { files: vec![File::new(format!("{}.xml", problem.name), document)], warnings })
}

/// The statement in HTML, cut up as these judges show it.
#[derive(Default)]
struct Fields {
	description: String,
	input: String,
	output: String,
	hint: String,
}

impl Fields {
	fn of(statement: &ProblemStatement, sample: Option<&Arc<Case>>) -> Fields {
		let mut fields = Fields::default();
		statement.sections_without(sample).into_iter().for_each(|section| fields.add(section));
		// QDUOJ refuses a blank one.
		let or = |field: String, text: &str| if field.is_empty() { markup::html(text) } else { field };
		let [input, output] = [fields.input, fields.output].map(|field| or(field, &wording::see_description()));
		Fields { description: or(fields.description, &statement.title), input, output, hint: fields.hint }
	}

	/// Once the input or the output has been described, anything else goes below the sample.
	fn add(&mut self, section: &Section) {
		let is_called = |names: [&str; 5]| names.contains(&text::folded(&section.heading).as_str());
		if is_called(INPUT) && self.input.is_empty() && self.hint.is_empty() {
			self.input = HTML.blocks(&section.blocks);
		} else if is_called(OUTPUT) && self.output.is_empty() && self.hint.is_empty() {
			self.output = HTML.blocks(&section.blocks);
		} else if self.input.is_empty() && self.output.is_empty() {
			self.description += &HTML.sections([section]);
		} else {
			self.hint += &HTML.sections([section]);
		}
	}
}

fn limits(Allowance { time, memory }: Allowance) -> String {
	let (unit, time) = if time.subsec_millis() == 0 { ("s", time.as_secs().into()) } else { ("ms", time.as_millis()) };
	format!(
		"<time_limit unit=\"{unit}\">{time}</time_limit>\n<memory_limit unit=\"mb\">{}</memory_limit>\n",
		memory / MEBIBYTE
	)
}

fn pair(kind: &str, attribute: &str, case: &Case) -> Result<String> {
	let case = &case.whole()?;
	let side = |side, text| element(&format!("{kind}_{side}"), attribute, text, || wording::a_case(&case.name));
	Ok(side("input", &case.input)? + &side("output", &case.answer)?)
}

fn element(tag: &str, attribute: &str, text: &str, part: impl Fn() -> String) -> Result<String> {
	let is_forbidden = |letter: &char| matches!(letter, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}');
	if let Some(letter) = text.chars().find(is_forbidden) {
		return Err(wording::not_for_xml(part(), format!("U+{:04X}", u32::from(letter))));
	}
	let text = if text.is_empty() { "\n" } else { text };
	Ok(format!("<{tag}{attribute}>{}</{tag}>\n", text::escaped_xml(text)))
}
