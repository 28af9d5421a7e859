//! Turns sentences into protected text, once the language shows that the prompt hands them over.

use super::{Block, BlockKind, Layout, Protection, SentenceBounds, Token};

const MATERIAL: BlockKind = BlockKind::Protected(Protection::Material);

impl Layout {
    /// Replaces each run of marked sentences with one token. Blocks that are protected already keep their kind.
    pub(crate) fn protect_material(&mut self, is_material: &[bool]) {
        let old_sentences = std::mem::take(&mut self.sentences);
        for mut block in std::mem::take(&mut self.blocks) {
            let marks = &is_material[block.sentences.clone()];
            let sentences = &old_sentences[block.sentences.clone()];
            let joins_last = self.blocks.last().is_some_and(|last| last.kind == MATERIAL);
            let is_whole = !block.is_protected() && !marks.is_empty() && marks.iter().all(|&mark| mark);
            if is_whole && joins_last {
                self.extend_material(&block);
                continue;
            }
            let first_sentence = self.sentences.len();
            if is_whole {
                block.protect(Protection::Material);
                self.push_material(sentences[0].tokens().start, block.span.start, block.span.end);
            } else {
                self.push_sentences(&block, sentences, marks);
            }
            block.sentences = first_sentence..self.sentences.len();
            self.blocks.push(block);
        }
    }

    fn push_sentences(&mut self, block: &Block, sentences: &[SentenceBounds], marks: &[bool]) {
        let mut at = 0;
        for run in marks.chunk_by(|left, right| left == right) {
            let group = &sentences[at..at + run.len()];
            at += run.len();
            if run[0] && !block.is_protected() {
                let (first, last) = (group[0].tokens().start, group[run.len() - 1].tokens().end - 1);
                self.push_material(first, self.tokens[first].span().start, self.tokens[last].span().end);
            } else {
                let block = self.blocks.len();
                self.sentences
                    .extend(group.iter().map(|old| SentenceBounds::new(old.tokens(), block, old.starts_line)));
            }
        }
    }

    /// Reuses the slot of the run's first token; no sentence refers to the others any more.
    fn push_material(&mut self, slot: usize, start: usize, end: usize) {
        self.tokens[slot] = Token::protected(Protection::Material, start..end);
        self.sentences.push(SentenceBounds::new(slot..slot + 1, self.blocks.len(), true));
    }

    fn extend_material(&mut self, block: &Block) {
        if let (Some(last), Some(sentence)) = (self.blocks.last_mut(), self.sentences.last()) {
            last.span.end = block.span.end;
            let token = &mut self.tokens[sentence.tokens().start];
            *token = Token::protected(Protection::Material, token.span().start..block.span.end);
        }
    }
}
