#include "tests/emulated/noise_map.h"

#include <stdio.h>

#include EMULATOR_HEADER

const char *scattered_csv(NoiseMapSpec map_spec, uint32_t first, uint32_t last, uint32_t percent) {
    const uint32_t count = map_spec.width * map_spec.height;
    char *csv = arena_alloc(test_arena(), (size_t)count * 11 + 1);
    char *end = csv;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t chance = scramble(i + first * count) >> 4;
        const uint32_t flips = map_spec.side % 8 ? 0 : chance << 30;
        const uint32_t tile = (first + chance / 400 % (last - first + 1)) | flips;
        end += sprintf(end, "%s%u", i ? "," : "", chance / 4 % 100 < percent ? tile : 0);
    }
    return csv;
}

static const char *animations_xml(NoiseMapSpec map_spec) {
    const char *xml = "";
    for (uint32_t i = 0; i < map_spec.animated; i++) {
        xml = TEXT("%s<tile id='%u'><animation><frame tileid='%u' duration='%u'/>"
                   "<frame tileid='%u' duration='30'/></animation></tile>",
                   xml, i, i, 50 + 20 * i, i + 1);
    }
    return xml;
}

const char *write_noise_map(NoiseMapSpec map_spec) {
    const uint32_t side = map_spec.side;
    const Image sheet = noise(side * (map_spec.tiles + 1), side, 1, map_spec.colours);
    for (uint32_t i = 0; i < side * side; i += 3) {
        sheet.pixels[i / side * sheet.width + map_spec.tiles * side + i % side] = 0;
    }
    const char *ground = layer_xml("name='ground'", map_spec.width, map_spec.height,
                                   scattered_csv(map_spec, 1, map_spec.tiles, 97), "");
    const char *leaves =
        layer_xml("name='leaves'", map_spec.width, map_spec.height,
                  scattered_csv(map_spec, map_spec.tiles + 1, map_spec.tiles + 1, 30),
                  property_xml("over", "true"));
    return save_map(map_spec.width, map_spec.height, side,
                    TEXT("%s%s%s%s", tileset_xml(sheet, side, animations_xml(map_spec)), ground,
                         leaves, map_spec.objects ? map_spec.objects : ""));
}

const char *write_noise_map_game(NoiseMapSpec map_spec, const char *camera) {
    write_noise_map(map_spec);
    const char *other = read_file(scratch_path("map.tmx"), NULL);
    scratch_file("other.tmx", other);
    return scratch_file(
        "game.txt",
        TEXT("title Country\nsprite_size %u\n%s\nstep_counter\n\nOBJECTS\nBackground\ngreen\n\n"
             "Player\nred\n\nCrate\norange\n\nLEGEND\n. = Background\nP = Player\n\nSOUNDS\n\n"
             "COLLISIONLAYERS\nBackground\nPlayer, Crate\n\nRULES\n"
             "[ > Player | Crate ] -> [ > Player | > Crate ]\n[ action Player ] -> win\n\n"
             "WINCONDITIONS\n\nLEVELS\nmap map.tmx\n\nmap other.tmx\n\n..P\n\nmap map.tmx\n",
             map_spec.side, camera));
}

const char *player_and_crates(uint32_t side, uint32_t columns, uint32_t rows) {
    return TEXT("<objectgroup><object type='Player' x='%u' y='1'><point/></object>"
                "<object type='Crate' x='0' y='%u' width='%u' height='%u'/></objectgroup>",
                (PICTURE_WIDTH / side - 1) * side + 1, side, columns * side, rows * side);
}
