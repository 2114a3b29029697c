//! Edits to generated code. One that finds nothing fails, so no new UniFFI undoes it in silence.

use anyhow::{Context as _, Result, ensure};
use regex_lite::{Regex, Replacer};

pub struct Code(pub String);

impl Code {
    /// Replaces every match of `pattern`.
    pub fn replace(&mut self, pattern: &str, with: impl Replacer) -> Result<()> {
        let regex = Regex::new(pattern)?;
        ensure!(regex.is_match(&self.0), "the generated code has no `{pattern}`");
        self.0 = regex.replace_all(&self.0, with).into_owned();
        Ok(())
    }

    /// Edits what stands from the first `start` up to the next `end`.
    pub fn within(
        &mut self,
        start: &str,
        end: &str,
        edit: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let missing = |mark: &str| format!("the generated code has no `{}`", mark.trim());
        let from = self.0.find(start).with_context(|| missing(start))?;
        let after = from + start.len();
        let to = after + self.0[after..].find(end).with_context(|| missing(end))?;
        let mut part = Self(self.0[from..to].into());
        edit(&mut part)?;
        self.0.replace_range(from..to, &part.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn an_edit_keeps_to_its_part() {
        let mut code = Code("a [a a] a".into());
        code.within("[", "]", |part| part.replace("a", "b")).unwrap();
        assert_eq!(code.0, "a [b b] a");
    }

    #[test]
    fn an_edit_that_finds_nothing_fails() {
        let mut code = Code("a [b] a".into());
        assert!(code.within("[", "]", |part| part.replace("a", "c")).is_err());
        assert!(code.within("]", "[", |_| Ok(())).is_err());
    }
}
