package dev.lanyard.engine.tables;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a table that a spreadsheet has saved. Rows and columns are named as the spreadsheet shows them. */
final class CsvTable {
    private static final Set<String> TOTALS = Set.of(
            "total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal", "suma", "итого", "合计", "合計");

    private final Sheet sheet;
    private final CsvGrid grid;
    private final Map<String, Column> columns = new LinkedHashMap<>();

    private record Column(int index, Cells cells) {}

    private CsvTable(Sheet sheet, CsvGrid grid) {
        this.sheet = sheet;
        this.grid = grid;
    }

    static void read(String text, Sheet sheet) {
        Set<String> names = Arrays.stream(sheet.type.getRecordComponents())
                .map(component -> CsvGrid.key(component.getName()))
                .collect(Collectors.toSet());
        CsvGrid grid = CsvGrid.of(text, names);
        CsvTable table = new CsvTable(sheet, grid);
        if (!grid.failure().isEmpty()) {
            sheet.wrong(grid.rows().size() + 1, grid.failure());
        } else if (table.findColumns()) {
            table.readRows();
        }
    }

    private boolean findColumns() {
        List<String> header = grid.rows().isEmpty() ? List.of() : grid.rows().get(grid.header());
        List<String> keys = header.stream().map(CsvGrid::key).toList();
        int row = grid.header() + 1;
        for (RecordComponent component : sheet.type.getRecordComponents()) {
            String key = CsvGrid.key(component.getName());
            int index = keys.indexOf(key);
            Optional<Cells> cells = Cells.of(component);
            if (cells.isEmpty()) {
                sheet.wrong(
                        0,
                        sheet.type.getSimpleName() + "." + component.getName()
                                + " does not fit in a cell. Write the table as JSON.");
            } else if (index < 0) {
                sheet.wrong(row, "the header has no column " + component.getName() + ".");
            } else if (index != keys.lastIndexOf(key)) {
                sheet.wrong(
                        row,
                        "columns " + CsvGrid.letters(index) + " and " + CsvGrid.letters(keys.lastIndexOf(key))
                                + " are both " + component.getName() + ".");
            } else {
                columns.put(component.getName(), new Column(index, cells.get()));
            }
        }
        return sheet.errors.isEmpty();
    }

    private void readRows() {
        List<Integer> rows = IntStream.range(grid.header() + 1, grid.rows().size())
                .filter(row -> columns.values().stream()
                        .anyMatch(column -> !grid.cell(row, column.index()).isEmpty()))
                .boxed()
                .toList();
        Numbers numbers = Numbers.among(
                grid.separator(),
                columns.values().stream()
                        .flatMap(column -> rows.stream()
                                .flatMap(row -> column.cells().numbersIn(grid.cell(row, column.index())))));
        for (int i = 0; i < rows.size() && !sheet.isHopeless(); i++) {
            if (i > 0 && i == rows.size() - 1 && isFooter(rows.get(i))) {
                sheet.wrong(rows.get(i) + 1, "the last row looks like a total or a note. Remove it, or fill it in.");
            } else {
                readRow(rows.get(i), numbers);
            }
        }
    }

    /** Read as data, it would be one more item that nobody meant. */
    private boolean isFooter(int row) {
        List<Column> filled = columns.values().stream()
                .filter(column -> !grid.cell(row, column.index()).isEmpty())
                .toList();
        List<Column> texts = filled.stream()
                .filter(column -> !Number.class.isAssignableFrom(column.cells().type()))
                .toList();
        return texts.size() == 1
                && (TOTALS.contains(CsvGrid.key(grid.cell(row, texts.get(0).index())))
                        || (filled.size() == 1 && columns.size() > 2));
    }

    private void readRow(int row, Numbers numbers) {
        int width = grid.rows().get(grid.header()).size();
        for (int column = width; column < grid.rows().get(row).size(); column++) {
            if (!grid.cell(row, column).isEmpty()) {
                sheet.wrong(
                        row + 1,
                        "column " + CsvGrid.letters(column)
                                + " is past the header. Put quotes around a cell that holds the separator.");
                return;
            }
        }
        int errors = sheet.errors.size();
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        columns.forEach((name, column) -> {
            String text = grid.cell(row, column.index());
            try {
                if (!text.isEmpty()) {
                    values.set(name, column.cells().read(text, numbers));
                } else if (name.equals(Rows.ID)) {
                    sheet.wrong(row + 1, placeOf(name) + ": the row has no id.");
                }
            } catch (IllegalArgumentException e) {
                sheet.wrong(row + 1, placeOf(name) + ": " + e.getMessage());
            }
        });
        if (sheet.errors.size() == errors) {
            sheet.add(row + 1, values, this::placeOf);
        }
    }

    private String placeOf(String component) {
        return "column "
                + CsvGrid.letters(requireNonNull(columns.get(component)).index()) + " (" + component + ")";
    }
}
