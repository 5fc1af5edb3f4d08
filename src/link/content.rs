//! What a link holds.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Service {
    #[default]
    AttemptThisOnline,
    TryItOnline,
}

/// The boxes of a service's page. The header, the code and the footer run as lines of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub service: Service,
    /// The service's own name for the language. It is empty if none was chosen.
    pub language: String,
    /// For the compiler or the interpreter.
    pub flags: Vec<String>,
    /// A Bash script that runs instead of the language's own command, which leaves no `flags`.
    pub runner: Option<String>,
    pub header: Vec<u8>,
    pub code: Vec<u8>,
    pub footer: Vec<u8>,
    /// Whether the page counts a byte for each character of the code.
    pub has_code_page: bool,
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
}
