package dev.lanyard.engine.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Row;
import dev.lanyard.api.Table;
import dev.lanyard.engine.state.StateCodec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TablesTest {
    enum Rarity {
        COMMON,
        VERY_RARE
    }

    @Row("items")
    record Item(
            String id,
            String displayName,
            int price,
            double weight,
            boolean stacks,
            Rarity rarity,
            List<Integer> drops) {
        Item {
            if (price < 0) {
                throw new IllegalArgumentException("A price cannot be negative.");
            }
        }
    }

    private static final String HEADER = "id,displayName,price,weight,stacks,rarity,drops\n";
    private static final List<Item> ITEMS = List.of(
            new Item("key", "Clé, \"rusty\"", 1200, 0.25, true, Rarity.VERY_RARE, List.of(1, 2)),
            new Item("007", "剑", 5, 1.125, false, Rarity.COMMON, List.of()));

    @TempDir
    Path game;

    private Table<Item> read(String file, byte[] content) throws IOException {
        Files.write(Files.createDirectories(game.resolve("data")).resolve(file), content);
        return Tables.read(game, List.of(Item.class), new StateCodec(List.of())).of(Item.class);
    }

    static Stream<Arguments> savedFiles() {
        String plain =
                HEADER + "key,\"Clé, \"\"rusty\"\"\",1200,0.25,true,VERY_RARE,1|2\n007,剑,5,1.125,false,COMMON,\n";
        String german = "\uFEFFID;Display Name;Price;Weight;Stacks;Rarity;Drops\r\n"
                + "key;\"Clé, \"\"rusty\"\"\";1.200;0,25;WAHR;Very rare;1 | 2\r\n007;剑;5;1,125;FALSCH;;\r\n;;;;;;\r\n";
        return Stream.of(
                Arguments.of("plain", "items.csv", plain.getBytes(UTF_8)),
                Arguments.of("German Excel", "Items.CSV", german.getBytes(UTF_8)),
                Arguments.of(
                        "a sep= line",
                        "items.csv",
                        german.replace("\uFEFF", "sep=;\r\n").getBytes(UTF_8)),
                Arguments.of(
                        "Unicode text", "items.csv", german.replace(';', '\t').getBytes(StandardCharsets.UTF_16LE)),
                Arguments.of(
                        "French Sheets, with a title and notes",
                        "items.csv",
                        ("Objets,,,,,,,\n,,,,,,,\nnotes,drops,id,display_name,price,weight,stacks,rarity\n"
                                        + "todo,1|2, key ,\"Clé, \"\"rusty\"\"\",1\u202F200,25 %,VRAI,very_rare\n"
                                        + "a note alone\n,,007,剑,\"5,00\",\"1,125\",FAUX")
                                .getBytes(UTF_8)),
                Arguments.of(
                        "grouped thousands",
                        "items.csv",
                        plain.replace("1200", "\"1,200\"").getBytes(UTF_8)),
                Arguments.of("JSON", "items.json", """
                        \uFEFF[ // by hand
                          {"id": "key", "displayName": "Clé, \\"rusty\\"", "price": 1200, "weight": 0.25, "stacks": true,
                           "rarity": "VERY_RARE", "drops": [1, 2], "note": "todo"},
                          {"id": "007", "displayName": "剑", "price": 5.0, "weight": 1.125},
                        ]""".getBytes(UTF_8)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savedFiles")
    void aTableReadsTheSameHoweverItWasSaved(String how, String file, byte[] content) throws IOException {
        Table<Item> items = read(file, content);

        assertThat(items.rows()).isEqualTo(ITEMS);
        assertThat(items.get("007")).isEqualTo(ITEMS.get(1));
        assertThat(items.find("7")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            a,A,ten,1,x,common,       ~ items.csv:3: column C (price): "ten" is not a number
            a,A,$5,1,x,common,        ~ column C (price): "$5" is not a number. Leave out currencies
            a,A,1.5,1,x,common,       ~ column C (price): "1.5" is not a whole number
            a,A,1.200,1,x,common,     ~ column C (price): "1.200" could be 1.2 or 1200
            a,A,1,"1,250",x,common,   ~ column D (weight): "1,250" could be 1250 or 1.25
            a,A,3000000000,1,x,,      ~ does not fit in 32 bits
            a,A,1.23457E+15,1,x,,     ~ has lost digits
            a,A,-1,1,x,common,        ~ items.csv:3: A price cannot be negative
            a,A,1,1,maybe,common,     ~ column E (stacks): "maybe" is not TRUE or FALSE
            a,A,1,1,x,epic,           ~ column F (rarity): "epic" is not one of COMMON, VERY_RARE
            a,#REF!,1,1,x,common,     ~ column B (displayName): #REF! is a formula's error
            first,A,1,1,x,common,     ~ column A (id): "first" is also the id at data/items.csv:2
            ,A,1,1,x,common,          ~ column A (id): the row has no id
            a,A, B,1,1,x,common,1     ~ items.csv:3: column H is past the header
            Total,,1,1,,,             ~ items.csv:3: the last row looks like a total or a note
            Prices in gold,,,,,,      ~ items.csv:3: the last row looks like a total or a note
            a,"A,1,1,x,common,        ~ items.csv:3: a quote is not closed
            """)
    void aWrongCellIsNamedByRowAndColumn(String row, String error) {
        assertThatThrownBy(() ->
                        read("items.csv", (HEADER + "first,\"two\nlines\",1,1,x,common,\n" + row).getBytes(UTF_8)))
                .hasMessageContaining(error);
    }

    @Test
    void aFileThatIsWrongAsAWholeSaysWhy() {
        assertThatThrownBy(() -> read("items.xlsx", new byte[0]))
                .hasMessageContaining("data/items.csv: Item needs this file");
        assertThatThrownBy(() -> read("items.csv", "id,displayName,cost".getBytes(UTF_8)))
                .hasMessageContaining("items.csv:1: the header has no column price");
        assertThatThrownBy(() -> read("items.csv", (HEADER + "a,Clé,1,1,x,,").getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("items.csv:2: this line is not UTF-8");
        assertThatThrownBy(() -> read("items.json", "[]".getBytes(UTF_8))).hasMessageContaining("is the same table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            [{"id": "a", "prize": 1}]     ~ items.json:1: this row has "prize"
            [{"id": "a", "price": 1.5}]   ~ items.json:1: field price:
            [{"id": "a" "price": 1}]      ~ items.json:1: column 13
            [{"id": "a", "weight": NaN}]  ~ Non-standard token 'NaN'.
            {"a": {"price": 1}}           ~ a table is one array of objects
            """)
    void wrongJsonIsNamedByLineAndField(String json, String error) {
        assertThatThrownBy(() -> read("items.json", json.getBytes(UTF_8))).hasMessageContaining(error);
    }
}
