//! A picture of a constant buffer: a line for each register, a letter for each byte of a variable, and a dot for each
//! byte of padding.

use crate::{Buffer, REGISTER_SIZE, Type};

/// D3D12 binds no more of a constant buffer than this.
const MAX_SIZE: u32 = 1 << 16;
/// Only members that overlap, which a damaged file may have, take more steps to paint.
const MAX_STEPS: u32 = 1 << 20;
const PADDING: u8 = b'.';

/// The letter that stands for the variable at `position`.
pub(crate) fn letter(position: usize) -> char {
    ('A'..='Z').chain('a'..='z').nth(position % 52).unwrap_or('?')
}

pub(crate) struct ByteMap {
    bytes: Vec<u8>,
    steps: u32,
}

impl ByteMap {
    pub fn of(buffer: &Buffer) -> ByteMap {
        let mut map = ByteMap { bytes: vec![PADDING; buffer.size.min(MAX_SIZE) as usize], steps: 0 };
        for (position, variable) in buffer.variables.iter().enumerate() {
            if let Some(ty) = &variable.ty {
                map.paint(ty, variable.start_offset as usize, letter(position) as u8);
            }
        }
        map
    }

    fn paint(&mut self, ty: &Type, start: usize, letter: u8) {
        for element in
            (start..self.bytes.len()).step_by(ty.element_stride.max(1) as usize).take(ty.elements.max(1) as usize)
        {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return;
            }
            let Some(vectors) = ty.vectors() else {
                ty.members.iter().for_each(|member| {
                    self.paint(&member.ty, element.saturating_add(member.ty.offset as usize), letter)
                });
                continue;
            };
            for vector in
                (element..self.bytes.len()).step_by(vectors.stride.max(1) as usize).take(vectors.count as usize)
            {
                self.bytes[vector..].iter_mut().take(vectors.size as usize).for_each(|byte| *byte = letter);
            }
        }
    }

    pub fn padding(&self) -> usize {
        self.bytes.iter().filter(|&&byte| byte == PADDING).count()
    }

    /// Each run of registers that look alike: their names, the offset of the first, and the picture.
    pub fn lines(&self) -> Vec<[String; 3]> {
        let registers: Vec<(usize, &[u8])> = self.bytes.chunks(REGISTER_SIZE as usize).enumerate().collect();
        let line = |run: &[(usize, &[u8])]| {
            let ((first, bytes), last) = (run[0], run[run.len() - 1].0);
            let names = if first == last { format!("c{first}") } else { format!("c{first}-c{last}") };
            let words: Vec<_> = bytes.chunks(4).map(String::from_utf8_lossy).collect();
            [names, (first * REGISTER_SIZE as usize).to_string(), words.join(" ")]
        };
        registers.chunk_by(|a, b| a.1 == b.1).map(line).collect()
    }
}
