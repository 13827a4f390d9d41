//! Finds the container inside a shader's PDB, which is a multi-stream file of fixed-size blocks.

use crate::Error;
use crate::bytes::Cursor;

pub(crate) const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
/// The stream where DXC puts the container.
const CONTAINER_STREAM: usize = 5;
const NO_STREAM: u32 = u32::MAX;

pub(crate) fn container(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let file = Cursor::new(bytes, 0);
    let [block_size, _free_map, _blocks, directory_size, _, directory_map] =
        file.at(MAGIC.len() as u32).words("the PDB's header")?;
    if !block_size.is_power_of_two() {
        return Err(file.at(MAGIC.len() as u32).error("the PDB's block size is not a power of two"));
    }
    let directory = gather(file, block_size, file.at(directory_map.saturating_mul(block_size)), directory_size)?;
    let mut directory = Cursor::new(&directory, 0);
    let count = directory.word("the number of streams")?;
    let sizes = directory.records(count, 4, "the sizes of the streams")?.map(|mut size| size.word("a stream's size"));
    for (stream, size) in sizes.enumerate() {
        let size = Some(size?).filter(|&size| size != NO_STREAM).unwrap_or(0);
        let blocks = directory.take((size.div_ceil(block_size) as usize).saturating_mul(4), "a stream's blocks")?;
        if stream == CONTAINER_STREAM {
            return gather(file, block_size, blocks, size);
        }
    }
    Err(file.error("the PDB holds no container"))
}

/// The first `size` bytes of the blocks whose numbers `numbers` lists.
fn gather(file: Cursor<'_>, block_size: u32, mut numbers: Cursor<'_>, size: u32) -> Result<Vec<u8>, Error> {
    let size = size as usize;
    if size > file.rest().len() {
        return Err(numbers.error("a stream is longer than the PDB"));
    }
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        let mut block = file.at(numbers.word("a block's number")?.saturating_mul(block_size));
        bytes.extend(block.take((size - bytes.len()).min(block_size as usize), "a block")?.rest());
    }
    Ok(bytes)
}
