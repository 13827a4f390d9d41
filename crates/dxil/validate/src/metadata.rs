//! Rules for what a module's metadata says and its typed form forgets. Metadata that this compiler emits meets them.

use hlslc_dxil::{Module, WAVE_RANGE, WAVE_SIZE};
use hlslc_source::Code;

use crate::Report;

pub(crate) fn check(module: &Module, report: &mut Report) {
    let (llvm, profile) = (&module.llvm, module.profile());
    let records =
        |name| llvm.metadata.find_named(name).unwrap_or_default().iter().map(|&it| llvm.metadata.operands(it));

    let wanted = profile.dxil_version();
    let numbers = records("dx.version").flatten().map(|&number| llvm.md_as_int(number?));
    let agrees = numbers.eq([wanted.major, wanted.minor].map(|number| Some(number.into())));
    require!(report, agrees, Code::DxilVersion, "{profile} needs DXIL version {wanted}");

    let wanted = u64::from(if profile.has_model(8) { WAVE_RANGE } else { WAVE_SIZE });
    for properties in records("dx.entryPoints").filter_map(|entry| *entry.last()?) {
        let tags = llvm.metadata.operands(properties).iter().step_by(2).filter_map(|&tag| llvm.md_as_int(tag?));
        let mut wave_tags = tags.filter(|&tag| tag == WAVE_SIZE.into() || tag == WAVE_RANGE.into());
        let is_right = wave_tags.next().is_none_or(|tag| tag == wanted) && wave_tags.next().is_none();
        require!(report, is_right, Code::WaveSize, "in {profile}, a wave size is given once, with the tag {wanted}");
    }
}
