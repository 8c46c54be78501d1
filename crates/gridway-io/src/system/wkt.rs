//! The syntax of well-known text: `KEYWORD["name", number, CHILD[...]]`.

/// Real definitions nest about six deep.
const MOST_DEPTH: usize = 32;

pub(super) struct Node<'a> {
    keyword: &'a str,
    /// Texts without their quotes, numbers and bare words.
    values: Vec<&'a str>,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The first node of `text`. ESRI's files may have a second one, for heights.
    pub fn parse(mut text: &'a str) -> Option<Self> {
        let keyword = word(&mut text);
        Self::body(keyword, &mut text, 0)
    }

    /// Takes the brackets that follow a keyword off `rest`.
    fn body(keyword: &'a str, rest: &mut &'a str, depth: usize) -> Option<Self> {
        *rest = rest.strip_prefix(['[', '(']).filter(|_| depth < MOST_DEPTH && !keyword.is_empty())?;
        let mut node = Self { keyword, values: Vec::new(), children: Vec::new() };
        loop {
            *rest = rest.trim_start();
            if rest.starts_with('"') {
                node.values.push(quoted(rest)?);
            } else {
                let word = word(rest);
                if rest.starts_with(['[', '(']) {
                    node.children.push(Self::body(word, rest, depth + 1)?);
                } else {
                    node.values.push(word);
                }
            }
            let (mark, tail) = rest.trim_start().split_at_checked(1)?;
            *rest = tail;
            match mark {
                "," => {}
                "]" | ")" => return Some(node),
                _ => return None,
            }
        }
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.keyword.eq_ignore_ascii_case(keyword)
    }

    pub fn child(&self, keyword: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keyword))
    }

    pub fn name(&self) -> &'a str {
        self.text(0).unwrap_or("")
    }

    pub fn text(&self, index: usize) -> Option<&'a str> {
        self.values.get(index).copied()
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.text(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn epsg(&self) -> Option<u32> {
        let authority = self.child("AUTHORITY").or(self.child("ID"))?;
        authority.text(1).filter(|_| authority.name().eq_ignore_ascii_case("EPSG"))?.parse().ok()
    }

    /// The part that says where things are, without a system for heights or a way to another datum.
    pub fn horizontal(&self) -> &Self {
        let is_wrapper =
            ["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"].iter().any(|name| self.is(name));
        self.children.first().filter(|_| is_wrapper).map_or(self, Self::horizontal)
    }
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let (word, tail) = rest.split_at(rest.find(['[', '(', ']', ')', ',', '"']).unwrap_or(rest.len()));
    *rest = tail;
    word.trim()
}

/// A quote within the text is written twice.
fn quoted<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let mut end = 0;
    while rest[end..].starts_with('"') {
        end += 2 + rest[end + 1..].find('"')?;
    }
    let text = &rest[1..end - 1];
    *rest = &rest[end..];
    Some(text)
}
