package dev.lanyard.engine.tables;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.files.FileTree;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Finds each table's file, and reports everything that is wrong with them together. */
final class TableFiles {
    private static final long MAX_BYTES = 16 << 20;

    private TableFiles() {}

    static Map<String, JsonNode> read(Path game, List<Class<?>> rowTypes, StateCodec codec) {
        Map<String, JsonNode> trees = new TreeMap<>();
        List<SourceNote> errors = new ArrayList<>();
        try (FileTree whole = FileTree.open(game)) {
            FileTree data = FileTree.folder(whole.root().resolve(GameFolder.DATA));
            List<String> files = data.names("");
            for (Class<?> type : rowTypes) {
                Sheet sheet = read(data, files, type, codec);
                if (trees.put(Tables.nameOf(type), sheet.rows) != null) {
                    sheet.wrong(0, type.getSimpleName() + " is the second record for this table. Keep one.");
                }
                errors.addAll(sheet.errors);
            }
        } catch (IOException e) {
            throw new ProblemException("The data tables cannot be read (" + e + ").", "Check the game's data folder.");
        }
        if (!errors.isEmpty()) {
            throw new ProblemException(Problem.among("A data table is wrong", "Fix it and save it again.", errors));
        }
        return trees;
    }

    private static Sheet read(FileTree data, List<String> files, Class<?> type, StateCodec codec) throws IOException {
        String name = Tables.nameOf(type);
        // In any case, as on Windows, so that a game that runs there runs everywhere.
        List<String> found = files.stream()
                .filter(file -> file.equalsIgnoreCase(name + ".csv") || file.equalsIgnoreCase(name + ".json"))
                .toList();
        String file = found.isEmpty() ? name + ".csv" : found.get(0);
        Sheet sheet = new Sheet(GameFolder.DATA + "/" + file, type, codec);
        Path path = data.root().resolve(file);
        if (found.isEmpty()) {
            sheet.wrong(
                    0,
                    type.getSimpleName() + " needs this file, or " + name + ".json. Save a spreadsheet as CSV UTF-8.");
        } else if (found.size() > 1) {
            sheet.wrong(0, found.get(1) + " is the same table. Keep one.");
        } else if (Files.size(path) > MAX_BYTES) {
            sheet.wrong(0, "a table is limited to " + (MAX_BYTES >> 20) + " MB.");
        } else {
            parse(TextFile.read(path), file.toLowerCase(Locale.ROOT).endsWith(".csv"), sheet);
        }
        return sheet;
    }

    private static void parse(TextFile file, boolean csv, Sheet sheet) {
        OptionalInt misread = file.misreadLine();
        if (misread.isPresent()) {
            sheet.wrong(misread.getAsInt(), "this line is not UTF-8. In Excel, save as \"CSV UTF-8\".");
        } else if (csv) {
            CsvTable.read(file.text(), sheet);
        } else {
            JsonTable.read(file.text(), sheet);
        }
    }
}
