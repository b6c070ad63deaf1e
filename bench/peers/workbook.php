<?php

// The least that a shop's own import script does: it loads the sheet with SimpleXML, as PhpSpreadsheet does, but builds
// no cell objects. It checks no rights and records nothing.
$zip = new ZipArchive();
$zip->open($argv[1]);
$sheet = simplexml_load_string($zip->getFromName('xl/worksheets/sheet1.xml'), options: LIBXML_COMPACT | LIBXML_PARSEHUGE);
$rows = [];
foreach ($sheet->sheetData->row as $row) {
    $cells = [];
    foreach ($row->c as $cell) {
        $cells[] = (string) ((string) $cell['t'] === 'inlineStr' ? $cell->is->t : $cell->v);
    }
    $rows[] = $cells;
}
[$code, $price] = array_map(fn ($name) => array_search($name, $rows[0], true), ['Article', 'Price']);

$db = new PDO(getenv('DSN'), getenv('DB_USER'), getenv('DB_PASSWORD'), [PDO::ATTR_EMULATE_PREPARES => false]);
$update = $db->prepare('UPDATE ms_store SET price = ? WHERE code_shop = ?');
$changed = 0;
foreach (array_slice($rows, 1) as $cells) {
    $update->execute([$cells[$price], $cells[$code]]);
    $changed += $update->rowCount();
}
echo json_encode(['changed' => $changed]), "\n";
// It stays until its peak memory has been read.
fgets(STDIN);
