//! A cursor over tokens or atoms, which every rule reads through.
//!
//! A reader is only a position. So a rule changes nothing else, and [`Reader::attempt`] leaves no
//! trace of one that fails.

use core::ops::Range;

use super::kind::Kind;
use super::span::Span;

/// No more than this is trimmed, so that trimming at each place of a row stays linear.
const LONGEST_TRAIL: usize = 16;

/// A token or an atom.
#[derive(Clone, Copy, Debug)]
pub struct Item<V> {
    pub kind: Kind,
    /// Whether it touches the one before it.
    pub is_glued: bool,
    /// Its first byte, and the one after its last.
    pub start: u32,
    pub end: u32,
    pub value: V,
}

impl<V> Item<V> {
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A condition of a rule, for use with `?`.
pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub struct Reader<'a, V> {
    source: &'a str,
    /// They end where its reach does.
    items: &'a [Item<V>],
    at: usize,
}

impl<V> Clone for Reader<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Reader<'_, V> {}

impl<'a, V> Reader<'a, V> {
    pub fn new(source: &'a str, items: &'a [Item<V>], reach: Range<usize>) -> Self {
        Self { source, items: &items[..reach.end], at: reach.start }
    }

    /// The position of the next item.
    pub fn at(&self) -> usize {
        self.at
    }

    /// The items not yet taken.
    pub fn rest(&self) -> &'a [Item<V>] {
        &self.items[self.at..]
    }

    /// The items before the next, from the first that there is.
    pub fn taken(&self) -> &'a [Item<V>] {
        &self.items[..self.at]
    }

    pub fn is_done(&self) -> bool {
        self.at == self.items.len()
    }

    /// The kinds of the items not yet taken.
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<'a, V> {
        self.rest().iter().map(|item| item.kind)
    }

    pub fn item(&self) -> Option<&'a Item<V>> {
        self.items.get(self.at)
    }

    pub fn peek(&self) -> Kind {
        self.peek_at(0)
    }

    /// The kind of the item `ahead` of the next. Out of reach, that is a line end.
    pub fn peek_at(&self, ahead: usize) -> Kind {
        self.items.get(self.at + ahead).map_or(Kind::LineEnd, |item| item.kind)
    }

    /// The kind of the item before the next.
    pub fn previous(&self) -> Kind {
        self.taken().last().map_or(Kind::LineEnd, |item| item.kind)
    }

    /// The kind of the last item within reach.
    pub fn last(&self) -> Kind {
        self.kinds().next_back().unwrap_or(Kind::LineEnd)
    }

    /// Whether the next item touches the one before it.
    pub fn is_glued(&self) -> bool {
        self.is_glued_at(0)
    }

    pub fn is_glued_at(&self, ahead: usize) -> bool {
        self.items.get(self.at + ahead).is_some_and(|item| item.is_glued)
    }

    /// Whether the next item touches both its neighbours, as a hyphen does.
    pub fn is_tight(&self) -> bool {
        self.is_glued() && self.is_glued_at(1)
    }

    /// The next item as it is written, which is empty at the end.
    pub fn written(&self) -> &'a str {
        self.item().map_or("", |item| self.written_as(item))
    }

    /// The bytes from the next item to the last within reach.
    pub fn bytes(&self) -> Range<usize> {
        let ends = self.rest().first().zip(self.rest().last());
        ends.map_or(0..0, |(first, last)| first.start as usize..last.end as usize)
    }

    /// The text of those bytes.
    pub fn source(&self) -> &'a str {
        &self.source[self.bytes()]
    }

    pub fn written_as(&self, item: &Item<V>) -> &'a str {
        &self.source[item.bytes()]
    }

    /// Whether the next item is `word`, for words too rare to earn a place in the vocabulary.
    #[inline]
    pub fn next_is(&self, word: &str) -> bool {
        let is_it = |item: &Item<V>| {
            // Most words differ in length, which is cheaper to see than their text.
            item.bytes().len() == word.len() && self.written_as(item).eq_ignore_ascii_case(word)
        };
        self.item().is_some_and(is_it)
    }

    /// Whether the next item is one of `words`, which `|` parts.
    pub fn is_one_of(&self, words: &str) -> bool {
        let written = self.written().as_bytes();
        words.as_bytes().split(|&it| it == b'|').any(|word| word.eq_ignore_ascii_case(written))
    }

    /// Takes the next item.
    pub fn bump(&mut self) -> Option<&'a Item<V>> {
        let item = self.item()?;
        self.at += 1;
        Some(item)
    }

    /// Takes `count` items, or as many as there are.
    pub fn advance(&mut self, count: usize) {
        self.at = self.items.len().min(self.at + count);
    }

    /// Takes the next item if `matches`, and says whether it did.
    fn take_if(&mut self, matches: bool) -> bool {
        let is_taken = matches && !self.is_done();
        self.at += usize::from(is_taken);
        is_taken
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        self.take_if(self.peek() == kind)
    }

    pub fn eat_any(&mut self, kinds: &[Kind]) -> bool {
        self.take_if(kinds.contains(&self.peek()))
    }

    pub fn eat_glued(&mut self, kind: Kind) -> bool {
        self.is_glued() && self.eat(kind)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.take_if(self.next_is(word))
    }

    pub fn eat_one_of(&mut self, words: &str) -> bool {
        self.take_if(self.is_one_of(words))
    }

    /// Takes all of `kinds` in turn, or nothing.
    pub fn eat_all(&mut self, kinds: &[Kind]) -> bool {
        let is_next = self.kinds().take(kinds.len()).eq(kinds.iter().copied());
        self.advance(if is_next { kinds.len() } else { 0 });
        is_next
    }

    /// Like `eat`, for use with `?`.
    pub fn need(&mut self, kind: Kind) -> Option<()> {
        require(self.eat(kind))
    }

    pub fn need_any(&mut self, kinds: &[Kind]) -> Option<()> {
        require(self.eat_any(kinds))
    }

    pub fn skip_while(&mut self, skips: impl Fn(Kind) -> bool) {
        self.advance(self.kinds().take_while(|&kind| skips(kind)).count());
    }

    /// Runs `rule`, and goes back if it does not match.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let matched = rule(&mut trial)?;
        *self = trial;
        Some(matched)
    }

    /// Whether `rule` would match, without taking anything.
    pub fn sees<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut self).is_some()
    }

    /// What `rule` gives, if it takes all that is left.
    pub fn wholly<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        rule(&mut self).filter(|_| self.is_done())
    }

    /// The span of the items not yet taken.
    pub fn span(&self) -> Span {
        Span::new(self.at..self.items.len())
    }

    /// A reader of `span`, which is within reach or behind.
    pub fn of(&self, span: Span) -> Self {
        Self::new(self.source, self.items, span.range())
    }

    /// A reader of what has been taken since this one stood where `earlier` does.
    pub fn since(&self, earlier: Self) -> Self {
        self.of(Span::new(earlier.at..self.at))
    }

    /// The same reader, short of the items at its end that `trail`.
    pub fn trimmed(&self, trails: impl Fn(Kind) -> bool) -> Self {
        let trailing =
            self.kinds().rev().take(LONGEST_TRAIL).take_while(|&kind| trails(kind)).count();
        Self { items: &self.items[..self.items.len() - trailing], ..*self }
    }
}
