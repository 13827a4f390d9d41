//! A shader's PDB: a multi-stream file of fixed-size blocks, one of whose streams is a container.

use crate::Error;
use crate::bytes::{Cursor, Put};

pub(crate) const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
/// The stream where DXC puts the container.
const CONTAINER_STREAM: usize = 5;
const NO_STREAM: u32 = u32::MAX;
/// The stream that identifies the PDB.
const IDENTITY_STREAM: usize = 1;
const BLOCK_SIZE: usize = 4096;
/// In each run of [`BLOCK_SIZE`] blocks, these two map the free ones. Left as zeros, they say that none is.
const FREE_MAPS: [usize; 2] = [1, 2];
const VERSION_7: u32 = 20_000_404;

/// A PDB that holds `container` and is identified by the shader's `hash`.
pub fn write_pdb(container: &[u8], hash: &[u8]) -> Vec<u8> {
    let (timestamp, age) = (0, 1);
    let mut identity = Vec::new();
    identity.put(&[VERSION_7, timestamp, age]);
    identity.extend(hash);
    // No stream has a name: an empty string table, then an empty hash table with room for one entry.
    identity.put(&[0, 0, 1, 0, 0, 0, 0]);
    let mut streams: [&[u8]; CONTAINER_STREAM + 1] = Default::default();
    (streams[IDENTITY_STREAM], streams[CONTAINER_STREAM]) = (&identity, container);

    const OTHER_BLOCKS: usize = 8;
    let mut file = Vec::with_capacity(container.len() + OTHER_BLOCKS * BLOCK_SIZE);
    file.resize(BLOCK_SIZE, 0);
    let mut directory = Vec::new();
    directory.put(&[streams.len() as u32]);
    directory.put(&streams.map(|stream| stream.len() as u32));
    streams.iter().for_each(|stream| directory.put(&scatter(&mut file, stream)));
    let mut directory_map = Vec::new();
    directory_map.put(&scatter(&mut file, &directory));
    let map_block = scatter(&mut file, &directory_map)[0];

    let (mut header, blocks) = (MAGIC.to_vec(), (file.len() / BLOCK_SIZE) as u32);
    header.put(&[BLOCK_SIZE as u32, FREE_MAPS[0] as u32, blocks, directory.len() as u32, 0, map_block]);
    file[..header.len()].copy_from_slice(&header);
    file
}

/// Appends `bytes` as whole blocks, and returns their numbers.
fn scatter(file: &mut Vec<u8>, bytes: &[u8]) -> Vec<u32> {
    let append = |chunk: &[u8]| {
        while FREE_MAPS.contains(&(file.len() / BLOCK_SIZE % BLOCK_SIZE)) {
            file.resize(file.len() + BLOCK_SIZE, 0);
        }
        let start = file.len();
        file.extend(chunk);
        file.resize(start + BLOCK_SIZE, 0);
        (start / BLOCK_SIZE) as u32
    };
    bytes.chunks(BLOCK_SIZE).map(append).collect()
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_crosses_the_second_free_map_reads_back() {
        let contents: Vec<u8> = (0..=BLOCK_SIZE).map(|block| [block as u8; BLOCK_SIZE]).collect::<Vec<_>>().concat();
        let pdb = write_pdb(&contents, &[7; 16]);
        assert!(container(&pdb).unwrap() == contents);
        assert_eq!(pdb[(BLOCK_SIZE + 1) * BLOCK_SIZE..][..2 * BLOCK_SIZE], [0; 2 * BLOCK_SIZE]);
    }
}
