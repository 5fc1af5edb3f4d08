//! A post's HTML as a flat list of blocks.

use std::collections::HashMap;

use scraper::node::Node;
use scraper::{ElementRef, Html};

/// The most elements that may be open at once. A parser's time grows with the square of that.
const DEEPEST: usize = 256;

/// The level of a bold line, which ranks below all six of HTML's headings.
pub const BOLD: u8 = 7;

/// Elements that need no end tag.
const UNCLOSED: [&str; 19] = [
    "area", "base", "br", "circle", "col", "dd", "dt", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "path", "source", "td", "tr",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// A heading, or the bold start of a paragraph.
    Heading(Line),
    Paragraph(Line),
    /// Without the newline that the page adds.
    Code(String),
    Table(Vec<Vec<String>>),
}

/// Running text, without what is struck out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// The parts that are set as code.
    pub spans: Vec<String>,
    pub links: Vec<String>,
    /// A heading's rank, from 1 to [`BOLD`]. A paragraph has 0.
    pub level: u8,
}

pub fn blocks(html: &str) -> Result<Vec<Block>, String> {
    if depths(html).any(|depth| depth > DEEPEST) {
        return Err(format!("its HTML nests deeper than the limit of {DEEPEST} elements"));
    }
    let mut reader = Reader::default();
    reader.children(Html::parse_fragment(html).root_element(), 0);
    reader.end_line();
    Ok(reader.blocks)
}

/// The text that some HTML stands for, such as a name with entities in it.
pub fn plain_text(html: &str) -> String {
    Html::parse_fragment(&html.replace('<', "&lt;")).root_element().text().collect()
}

/// How many elements are open after each tag. This tells what a parser's work would be.
pub fn depths(html: &str) -> impl Iterator<Item = usize> {
    let (mut open, mut depth) = (HashMap::<&str, usize>::new(), 0);
    html.split('<').skip(1).map(move |tag| {
        let name = tag.strip_prefix('/').unwrap_or(tag);
        let name = name.split(|one: char| !one.is_ascii_alphanumeric()).next().unwrap_or_default();
        if name.is_empty() || !tag.contains('>') || UNCLOSED.contains(&name) {
            return depth;
        }
        let count = open.entry(name).or_default();
        if !tag.starts_with('/') {
            (*count, depth) = (*count + 1, depth + 1);
        } else if *count > 0 {
            (*count, depth) = (*count - 1, depth - 1);
        }
        depth
    })
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    line: Line,
}

impl Reader {
    fn children(&mut self, parent: ElementRef, depth: usize) {
        for child in parent.children().filter(|_| depth < DEEPEST) {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.line.text.push_str(text),
                (_, Some(element)) => self.element(element, depth + 1),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef, depth: usize) {
        let text = || String::from_iter(element.text());
        let is_in_heading = self.line.level > 0;
        match element.value().name() {
            "br" if self.line.level == BOLD => self.end_line(),
            "s" | "strike" | "del" | "br" | "script" | "style" | "button" => {
                self.line.text.push(' ')
            }
            // A footnote's mark, or a former count.
            "sup" | "sub" if is_in_heading && !text().contains(char::is_alphabetic) => {
                self.line.text.push(' ');
            }
            "pre" => {
                let code = code_in(element);
                self.push(Block::Code(code.strip_suffix('\n').unwrap_or(&code).to_owned()));
            }
            "table" => self.push(Block::Table(rows(element))),
            "code" => {
                self.line.text.push_str(&text());
                self.line.spans.push(text());
            }
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") if !is_in_heading => {
                self.heading(element, name.as_bytes()[1] - b'0', depth)
            }
            "p" if !is_in_heading && starts_in_bold(element) => self.heading(element, BOLD, depth),
            "p" | "div" | "li" | "blockquote" | "hr" if !is_in_heading => {
                self.end_line();
                self.children(element, depth);
                self.end_line();
            }
            _ => {
                self.line.links.extend(element.attr("href").map(str::to_owned));
                self.children(element, depth);
            }
        }
    }

    fn heading(&mut self, element: ElementRef, level: u8, depth: usize) {
        self.end_line();
        self.line.level = level;
        self.children(element, depth);
        self.end_line();
    }

    fn push(&mut self, block: Block) {
        self.end_line();
        self.blocks.push(block);
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        let text = Vec::from_iter(line.text.split_whitespace()).join(" ");
        if !text.is_empty() || !line.links.is_empty() {
            let kind = if line.level > 0 { Block::Heading } else { Block::Paragraph };
            self.blocks.push(kind(Line { text, ..line }));
        }
    }
}

/// The text of a block, without the button for copying it that a saved page has.
fn code_in(block: ElementRef) -> String {
    let is_button = |node: &Node| node.as_element().is_some_and(|it| it.name() == "button");
    let nodes =
        block.descendants().filter(|node| !node.ancestors().any(|it| is_button(it.value())));
    nodes.filter_map(|node| node.value().as_text()).map(|text| &**text).collect()
}

/// Whether a paragraph starts with a short line in bold, as older posts have it in the place of a heading.
fn starts_in_bold(paragraph: ElementRef) -> bool {
    const LONGEST: usize = 80;

    let first = paragraph.first_child().and_then(ElementRef::wrap);
    let is_break = |node: &Node| node.as_element().is_some_and(|it| it.name() == "br");
    let line = paragraph.descendants().map(|node| node.value()).take_while(|node| !is_break(node));
    first.is_some_and(|first| matches!(first.value().name(), "strong" | "b"))
        && line.filter_map(Node::as_text).map(|text| text.len()).sum::<usize>() <= LONGEST
}

fn rows(table: ElementRef) -> Vec<Vec<String>> {
    let rows = table.child_elements().flat_map(|part| part.child_elements());
    let cell = |cell: ElementRef| String::from_iter(cell.text()).trim().to_owned();
    rows.map(|row| row.child_elements().map(cell).collect()).collect()
}
