// Makes and examines SD card images as a PC would, with dosfstools, mtools and sfdisk.
#pragma once

// Runs shell commands in the scratch folder, on the file `card` there, and fails if one does. They
// can use:
//
//     whole SIZE OPTIONS...           formats a new card that has no partition table
//     parted SIZE LABEL OPTIONS...    formats its first partition, in a `dos` or `gpt` table
//     on TOOL ARGUMENTS...            runs one of mtools on the volume that was formatted last
//     clutter                         adds long names, deleted entries and holes between files
//     check                           fails if fsck finds anything wrong with that volume
void run_card_commands(const char *commands);
