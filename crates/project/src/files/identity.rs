//! What a file has besides its content: other names, an owner, permissions, an ACL and extended attributes.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// The same for each hard link to a file; `None` if it has only one, or there is no telling.
#[cfg(unix)]
pub(crate) fn shared_inode(metadata: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;

    (metadata.is_file() && metadata.nlink() > 1).then(|| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
pub(crate) fn shared_inode(_: &Metadata) -> Option<(u64, u64)> {
    None
}

/// Makes `draft` fit to be renamed over `original`. It fails if the rename would lose anything.
#[cfg(target_os = "linux")]
pub(super) fn hand_over(original: &Path, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let (wanted, given) = (original.metadata()?, draft.metadata()?);
    if shared_inode(&wanted).is_some() {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    if (wanted.uid(), wanted.gid()) != (given.uid(), given.gid()) {
        fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    // An ACL is one of the attributes, and the draft may have inherited one from its folder.
    for name in xattr::list(original)?.chain(draft.list_xattr()?) {
        match xattr::get(original, &name)? {
            value if value == draft.get_xattr(&name)? => {}
            Some(value) => draft.set_xattr(&name, &value)?,
            None => draft.remove_xattr(&name)?,
        }
    }
    draft.set_permissions(wanted.permissions())
}

/// Other systems keep an ACL apart from the attributes.
#[cfg(not(target_os = "linux"))]
pub(super) fn hand_over(_: &Path, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
