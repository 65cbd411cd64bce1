// regex-syntax parses, translates and prints patterns, and finds their literal prefixes.
use regex_syntax::{hir::literal::Literals, Parser};

#[no_mangle]
pub extern "C" fn main() -> i32 {
    let mut length = 0;
    for i in 0..700 {
        let pattern = format!(r"(?i)(?P<user>[a-z0-9._%+-]{{1,{}}})@(foo|bar{i}|[^\s@]+)\.(com|org)\b|^\d+(?:x{i})*?$", i + 2);
        let tree = Parser::new().parse(&pattern).unwrap();
        length += Literals::prefixes(&tree).literals().len() + tree.to_string().len() / 1000;
    }
    (length == usize::MAX) as i32
}
