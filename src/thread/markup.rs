//! A post's HTML as a flat list of blocks.

use std::collections::HashMap;

use scraper::node::Node;
use scraper::{ElementRef, Html};

/// The most elements that may be open at once. A parser's time grows with the square of that.
const DEEPEST: usize = 256;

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
}

pub fn blocks(html: &str) -> Result<Vec<Block>, String> {
    check_depth(html)?;
    let mut reader = Reader::default();
    reader.children(Html::parse_fragment(html).root_element(), 0);
    reader.end_line(Block::Paragraph);
    Ok(reader.blocks)
}

/// The text that some HTML stands for, such as a name with entities in it.
pub fn plain_text(html: &str) -> String {
    Html::parse_fragment(&html.replace('<', "&lt;")).root_element().text().collect()
}

/// Refuses HTML that leaves too many elements open, before a parser spends time on it.
pub fn check_depth(html: &str) -> Result<(), String> {
    let (mut open, mut depth) = (HashMap::<&str, usize>::new(), 0);
    for tag in html.split('<').skip(1) {
        let name = tag.strip_prefix('/').unwrap_or(tag);
        let name = name.split(|one: char| !one.is_ascii_alphanumeric()).next().unwrap_or_default();
        if name.is_empty() || !tag.contains('>') || UNCLOSED.contains(&name) {
            continue;
        }
        let count = open.entry(name).or_default();
        if !tag.starts_with('/') {
            (*count, depth) = (*count + 1, depth + 1);
        } else if *count > 0 {
            (*count, depth) = (*count - 1, depth - 1);
        }
        if depth > DEEPEST {
            return Err(format!("its HTML nests deeper than the limit of {DEEPEST} elements"));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    line: Line,
    is_in_heading: bool,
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
        match element.value().name() {
            "s" | "strike" | "del" | "br" | "script" | "style" | "button" => {
                self.line.text.push(' ')
            }
            // A footnote's mark, or a former count.
            "sup" | "sub" if self.is_in_heading && !text().contains(char::is_alphabetic) => {
                self.line.text.push(' ');
            }
            "pre" => {
                let code = text();
                self.push(Block::Code(code.strip_suffix('\n').unwrap_or(&code).to_owned()));
            }
            "table" => self.push(Block::Table(rows(element))),
            "code" => {
                self.line.text.push_str(&text());
                self.line.spans.push(text());
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if !self.is_in_heading => {
                self.heading(element, depth)
            }
            "p" if !self.is_in_heading && starts_in_bold(element) => self.heading(element, depth),
            "p" | "div" | "li" | "blockquote" | "hr" if !self.is_in_heading => {
                self.end_line(Block::Paragraph);
                self.children(element, depth);
                self.end_line(Block::Paragraph);
            }
            _ => {
                self.line.links.extend(element.attr("href").map(str::to_owned));
                self.children(element, depth);
            }
        }
    }

    fn heading(&mut self, element: ElementRef, depth: usize) {
        self.end_line(Block::Paragraph);
        self.is_in_heading = true;
        self.children(element, depth);
        self.is_in_heading = false;
        self.end_line(Block::Heading);
    }

    fn push(&mut self, block: Block) {
        self.end_line(Block::Paragraph);
        self.blocks.push(block);
    }

    fn end_line(&mut self, kind: fn(Line) -> Block) {
        let line = std::mem::take(&mut self.line);
        let text = Vec::from_iter(line.text.split_whitespace()).join(" ");
        if !text.is_empty() || !line.links.is_empty() {
            self.blocks.push(kind(Line { text, ..line }));
        }
    }
}

/// Whether a short paragraph starts in bold, as older posts have it in the place of a heading.
fn starts_in_bold(paragraph: ElementRef) -> bool {
    const LONGEST: usize = 80;

    let first = paragraph.first_child().and_then(ElementRef::wrap);
    first.is_some_and(|first| matches!(first.value().name(), "strong" | "b"))
        && paragraph.text().map(str::len).sum::<usize>() <= LONGEST
}

fn rows(table: ElementRef) -> Vec<Vec<String>> {
    let rows = table.child_elements().flat_map(|part| part.child_elements());
    let cell = |cell: ElementRef| String::from_iter(cell.text()).trim().to_owned();
    rows.map(|row| row.child_elements().map(cell).collect()).collect()
}
