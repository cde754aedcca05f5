// melonDS's core leaves files, threads and devices to its front end. This is the least front end
// that boots a ROM: files work, for the SD card's image, and every other device is absent.
#include "tests/nds/melonds/core.h"

#include <NDS.h>
#include <Platform.h>
#include <Utils.h>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <filesystem>

using namespace melonDS;

static std::unique_ptr<NDS> console;
static bool has_aborted;

void melon_switch_on(MelonMedia media) {
    melon_switch_off();
    NDSCart::NDSCartArgs card;
    card.SRAM = CopyToUnique(media.chip, static_cast<u32>(media.chip_size));
    card.SRAMLength = static_cast<u32>(media.chip_size);
    if (media.sd_card) {
        card.SDCard = FATStorageArgs{media.sd_card, 0, false, std::nullopt};
    }
    console = std::make_unique<NDS>(NDSArgs{});
    console->SetNDSCart(
        NDSCart::ParseROM(media.rom, static_cast<u32>(media.rom_size), nullptr, std::move(card)));
    console->Reset();
    console->SetupDirectBoot("game.nds");
    console->Start();
}

void melon_switch_off() {
    console.reset();
    has_aborted = false;
}

void melon_run_frame(MelonInput input) {
    console->SetKeyMask(~input.keys);
    if (input.is_touched) {
        console->TouchScreen(input.x, input.y);
    } else {
        console->ReleaseScreen();
    }
    console->RunFrame();
}

const uint32_t *melon_screen(uint32_t screen) {
    void *screens[2] = {};
    console->GPU.GetFramebuffers(&screens[0], &screens[1]);
    return static_cast<const uint32_t *>(screens[screen]);
}

uint8_t *melon_main_ram() {
    return console->MainRAM;
}

const uint8_t *melon_chip(size_t *size) {
    *size = console->GetNDSSaveLength();
    return console->GetNDSSave();
}

bool melon_has_crashed() {
    return has_aborted || !console->IsRunning();
}

namespace melonDS::Platform {

void Log(LogLevel, const char *format, ...) {
    has_aborted |= std::strstr(format, " abort") != nullptr;
}

static FILE *stream(FileHandle *file) {
    return reinterpret_cast<FILE *>(file);
}

FileHandle *OpenFile(const std::string &path, FileMode mode) {
    const char *how = !(mode & Write) ? "rb" : mode & Preserve ? "r+b" : "w+b";
    return reinterpret_cast<FileHandle *>(std::fopen(path.c_str(), how));
}

FileHandle *OpenLocalFile(const std::string &path, FileMode mode) {
    return OpenFile(path, mode);
}

bool LocalFileExists(const std::string &path) {
    return std::filesystem::exists(path);
}

bool CloseFile(FileHandle *file) {
    return std::fclose(stream(file)) == 0;
}

bool IsEndOfFile(FileHandle *file) {
    return std::feof(stream(file));
}

bool FileReadLine(char *line, int size, FileHandle *file) {
    return std::fgets(line, size, stream(file));
}

bool FileSeek(FileHandle *file, s64 offset, FileSeekOrigin origin) {
    static const int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    return std::fseek(stream(file), offset, origins[static_cast<int>(origin)]) == 0;
}

void FileRewind(FileHandle *file) {
    std::rewind(stream(file));
}

u64 FileRead(void *data, u64 size, u64 count, FileHandle *file) {
    return std::fread(data, size, count, stream(file));
}

u64 FileWrite(const void *data, u64 size, u64 count, FileHandle *file) {
    return std::fwrite(data, size, count, stream(file));
}

u64 FileWriteFormatted(FileHandle *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = std::vfprintf(stream(file), format, arguments);
    va_end(arguments);
    return static_cast<u64>(size);
}

bool FileFlush(FileHandle *file) {
    return std::fflush(stream(file)) == 0;
}

u64 FilePosition(FileHandle *file) {
    return static_cast<u64>(std::ftell(stream(file)));
}

u64 FileLength(FileHandle *file) {
    const u64 position = FilePosition(file);
    FileSeek(file, 0, FileSeekOrigin::End);
    const u64 length = FilePosition(file);
    FileSeek(file, static_cast<s64>(position), FileSeekOrigin::Start);
    return length;
}

#define ABSENT(name, ...)                                                                          \
    auto name(__VA_ARGS__)->std::function<decltype(name)>::result_type {                           \
        return std::function<decltype(name)>::result_type();                                       \
    }

ABSENT(AAC_Configure, AACDecoder *, int, int)
ABSENT(AAC_DeInit, AACDecoder *)
ABSENT(AAC_DecodeFrame, AACDecoder *, const void *, int, void *, int)
ABSENT(AAC_Init, void)
ABSENT(Addon_KeyDown, KeyType, void *)
ABSENT(Addon_MotionQuery, MotionQueryType, void *)
ABSENT(Addon_RumbleStart, u32, void *)
ABSENT(Addon_RumbleStop, void *)
ABSENT(Camera_CaptureFrame, int, u32 *, int, int, bool, void *)
ABSENT(Camera_Start, int, void *)
ABSENT(Camera_Stop, int, void *)
ABSENT(MP_Begin, void *)
ABSENT(MP_End, void *)
ABSENT(MP_RecvHostPacket, u8 *, u64 *, void *)
ABSENT(MP_RecvPacket, u8 *, u64 *, void *)
ABSENT(MP_RecvReplies, u8 *, u64, u16, void *)
ABSENT(MP_SendAck, u8 *, int, u64, void *)
ABSENT(MP_SendCmd, u8 *, int, u64, void *)
ABSENT(MP_SendPacket, u8 *, int, u64, void *)
ABSENT(MP_SendReply, u8 *, int, u64, u16, void *)
ABSENT(Mic_ReadInput, s16 *, int, void *)
ABSENT(Mic_Start, void *)
ABSENT(Mic_Stop, void *)
ABSENT(Mutex_Create, void)
ABSENT(Mutex_Free, Mutex *)
ABSENT(Mutex_Lock, Mutex *)
ABSENT(Mutex_Unlock, Mutex *)
ABSENT(Net_RecvPacket, u8 *, void *)
ABSENT(Net_SendPacket, u8 *, int, void *)
ABSENT(Semaphore_Create, void)
ABSENT(Semaphore_Free, Semaphore *)
ABSENT(Semaphore_Post, Semaphore *, int)
ABSENT(Semaphore_Reset, Semaphore *)
ABSENT(Semaphore_Wait, Semaphore *)
ABSENT(SignalStop, StopReason, void *)
ABSENT(Thread_Create, std::function<void()>)
ABSENT(Thread_Free, Thread *)
ABSENT(Thread_Wait, Thread *)
ABSENT(WriteDateTime, int, int, int, int, int, int, void *)
ABSENT(WriteFirmware, const Firmware &, u32, u32, void *)
ABSENT(WriteGBASave, const u8 *, u32, u32, u32, void *)
ABSENT(WriteNDSSave, const u8 *, u32, u32, u32, void *)

} // namespace melonDS::Platform
