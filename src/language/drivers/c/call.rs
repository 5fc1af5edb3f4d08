//! The C that calls a function and gives its answer: to the driver, or in a post to `printf`.

use super::data::{JUNK_ITEMS, data, lists_to_end};
use super::plan::{Place, Plan, Role, is_sequence};
use super::prototype::{Base, CType};
use crate::language::call::post::{Call, commas};
use crate::value::{Type, item_type};

/// Templates of the statements that output a value. In them `@` stands for the value, and `#` for
/// the size of a text's characters.
struct Style {
    /// Starts the names of variables, to keep them from the entry's macros.
    prefix: &'static str,
    integer: &'static str,
    real: &'static str,
    character: &'static str,
    text: [&'static str; 2],
    open: &'static str,
    /// Ends a list of scalars, and a list of sequences.
    close: [&'static str; 2],
}

const DRIVER: Style = Style {
    prefix: "golfcheck_",
    integer: "golfcheck_number(@, 0);",
    real: "golfcheck_number(@, sizeof @);",
    character: "golfcheck_text((int[]){@, 0}, 4);",
    text: ["golfcheck_text(@, #);"; 2],
    open: "golfcheck_bracket('[');",
    close: ["golfcheck_bracket(']');"; 2],
};

const POST: Style = Style {
    prefix: "the_",
    integer: r#"printf("%.0Lf ", (long double)@);"#,
    real: r#"printf("%.15g ", (double)@);"#,
    character: r#"printf("%c", @);"#,
    text: [r#"printf("%s\n", @);"#, r#"printf("%ls\n", @);"#],
    open: "",
    close: [r#"puts("");"#, ""],
};

/// The declarations of the functions in `function.c` that a call uses.
const DECLARATIONS: &str = "\
void golfcheck_number(long double, int), golfcheck_text(const void *, int), golfcheck_bracket(int);
";

/// The source with the function `golfcheck_call`, which the driver calls on its slots.
pub fn for_driver(plan: &Plan, source: &[u8], name: &str) -> Vec<u8> {
    let types = plan.roles.iter().map(|(of, _)| *of).chain([CType::INT; 2]);
    let slots = types.enumerate().map(|(index, of)| format!("*({of}*)(golfcheck_slots + {index})"));
    let slots = Vec::from_iter(slots);
    let mut statements = statements(plan, &slots, &DRIVER);
    // The last statement reads the answer. Junk that the call has left alone becomes zeros before it.
    for (list, length) in lists_to_end(plan) {
        for step in 0..JUNK_ITEMS {
            let item = format!("({})[{} + {step}]", slots[list], slots[length]);
            let (of, kept) = (plan.roles[list].0.item(), format!("golfcheck_junk{list}_{step}"));
            statements.insert(0, format!("{of} {kept} = {item};"));
            statements.insert(statements.len() - 1, format!("{item} *= {item} != {kept};"));
        }
    }
    let call = format!(
        "\n\n#line 1 \"the call\"\n{}{DECLARATIONS}void golfcheck_call(void **golfcheck_slots) {{\n{}\n}}\n",
        String::from_iter(KEYWORDS.split(' ').map(|word| format!("#undef {word}\n"))),
        statements.join("\n")
    );
    let start = format!("#line 1 \"{name}\"\n");
    [start.as_bytes(), source, call.as_bytes()].concat()
}

/// The keywords that the call uses, and that a golfer may have redefined as macros.
const KEYWORDS: &str = "char short int long float double unsigned void for";

pub fn programs(plan: &Plan, call: &Call) -> Vec<String> {
    let block = |input: &String| {
        let data = data(plan, input).ok()?;
        let (mut arrays, mut literals) = (Vec::new(), Vec::new());
        for (index, datum) in data.iter().enumerate() {
            let name = format!("{}array{index}", POST.prefix);
            // A static array has an address that fits in an `int`.
            let array = datum.array(&name);
            literals.push(array.as_ref().map_or_else(|| datum.literal(), |_| name));
            arrays.extend(array);
        }
        Some([arrays, statements(plan, &literals, &POST)].concat().join(" "))
    };
    let endless = call.inputs.is_empty().then(|| "0".to_owned());
    let blocks = Vec::from_iter(call.inputs.iter().chain(&endless).filter_map(block));
    let program = |end| {
        let lines = String::from_iter(blocks.iter().map(|block| format!("  {{ {block}{end} }}\n")));
        format!("{}\n\n#include <stdio.h>\nint main() {{\n{lines}}}\n", call.source)
    };
    ["", r#" puts("");"#].map(program).into()
}

/// The statements that make the call and output its answer. `given` has an expression for each
/// datum.
fn statements(plan: &Plan, given: &[String], style: &Style) -> Vec<String> {
    let (prefix, mut statements) = (style.prefix, Vec::new());
    let mut argument = |(index, (of, _)): (usize, &(CType, Role))| {
        // A variable lets a macro assign, and gives an old-style function the type that it expects.
        statements.push(format!("{of} {prefix}{index} = {};", given[index]));
        format!("{prefix}{index}")
    };
    let call =
        format!("{}({})", plan.name, commas(plan.roles.iter().enumerate().map(&mut argument)));
    let (result, buffer) = (format!("{prefix}result"), plan.find(Role::Buffer));
    let (subject, of, counts) = match plan.place {
        Place::Printed => return [statements, vec![call + ";"]].concat(),
        Place::Result(_) if plan.gives == Type::Bool => {
            statements.push(format!("int {result} = !!({call});"));
            (result, CType::INT, Vec::new())
        }
        Place::Result(of) => {
            statements.push(match of.is_pointer() {
                true => format!("{of} {result} = ({of})(long)({call});"),
                false => format!("__typeof__({call}) {result} = {call};"),
            });
            (result, of, Vec::from_iter(buffer.map(|index| format!("*{prefix}{index}"))))
        }
        Place::Parameter(index) if Some(index) == buffer && plan.counts_buffer => {
            statements.push(format!("long {result} = {call};"));
            (format!("{prefix}{index}"), plan.roles[index].0, vec![result])
        }
        Place::Parameter(index) => {
            statements.push(call + ";");
            let sizes = &given[plan.roles.len()..];
            (format!("{prefix}{index}"), plan.roles[index].0, sizes.to_vec())
        }
    };
    statements.push(shown(&subject, of, &plan.gives, &counts, style));
    statements
}

/// A statement that outputs `subject`, which has the C type `of`, as a value of type `gives`. A
/// list whose length is not in `counts` ends at a zero.
fn shown(subject: &str, of: CType, gives: &Type, counts: &[String], style: &Style) -> String {
    let fill = |statement: &str| {
        statement.replace('#', &of.item().size().to_string()).replace('@', subject)
    };
    match gives {
        _ if !of.is_pointer() && matches!(gives, Type::Char(_)) => fill(style.character),
        _ if !of.is_pointer()
            && (matches!(of.base, Base::Float(_)) || matches!(gives, Type::Float(_))) =>
        {
            fill(style.real)
        }
        _ if !of.is_pointer() => fill(style.integer),
        Type::Text(..) => fill(style.text[usize::from(of.item().size() > 1)]),
        _ if !is_sequence(gives) => shown(&format!("(*{subject})"), of.item(), gives, &[], style),
        _ => {
            let (item, at) = (item_type(gives, 0), format!("{}at{}", style.prefix, depth(gives)));
            let fixed =
                if let Type::Tuple(items) = gives { Some(items.len().to_string()) } else { None };
            let more = match fixed.as_ref().or(counts.first()) {
                Some(count) => format!("{at} < {count}"),
                None => format!("{subject}[{at}]"),
            };
            let inner = counts.get(1..).unwrap_or_default();
            let each = match inner.first() {
                Some(width) if item.may_be_list() && of.stars == 1 => {
                    shown(&format!("({subject} + {at} * {width})"), of, item, inner, style)
                }
                _ => shown(&format!("{subject}[{at}]"), of.item(), item, inner, style),
            };
            let close = style.close[usize::from(is_sequence(item))];
            format!("{} for (long {at} = 0; {more}; {at}++) {{ {each} }} {close}", style.open)
        }
    }
}

fn depth(of: &Type) -> usize {
    match of {
        Type::List(..) | Type::Set(..) | Type::Tuple(_) => 1 + depth(item_type(of, 0)),
        _ => 0,
    }
}
