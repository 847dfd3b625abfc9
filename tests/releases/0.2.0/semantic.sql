BEGIN TRANSACTION;
CREATE TABLE ims_cell (
	tally INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER NOT NULL, 
	count DOUBLE NOT NULL, 
	example1 INTEGER NOT NULL, 
	example2 INTEGER NOT NULL, 
	example3 INTEGER NOT NULL, 
	PRIMARY KEY (tally, first, second)
)
 WITHOUT ROWID

;
INSERT INTO "ims_cell" VALUES(1,0,0,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(1,1,1,112.0,0,1,2);
INSERT INTO "ims_cell" VALUES(1,2,2,112.0,0,1,2);
INSERT INTO "ims_cell" VALUES(1,3,3,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(1,4,4,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(2,1,3,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(2,4,1,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,0,1,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,1,10,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,2,2,15.0,0,3,10);
INSERT INTO "ims_cell" VALUES(3,2,3,15.0,2,6,9);
INSERT INTO "ims_cell" VALUES(3,2,4,15.0,13,14,15);
INSERT INTO "ims_cell" VALUES(3,2,5,15.0,28,29,30);
INSERT INTO "ims_cell" VALUES(3,2,6,14.0,4,7,14);
INSERT INTO "ims_cell" VALUES(3,2,7,13.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,2,8,13.0,43,44,45);
INSERT INTO "ims_cell" VALUES(3,2,9,12.0,1,5,8);
INSERT INTO "ims_cell" VALUES(3,3,11,15.0,7,8,9);
INSERT INTO "ims_cell" VALUES(3,3,12,14.0,3,4,5);
INSERT INTO "ims_cell" VALUES(3,3,13,14.0,10,11,12);
INSERT INTO "ims_cell" VALUES(3,3,14,13.0,0,1,2);
INSERT INTO "ims_cell" VALUES(3,4,1,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,0,0,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,1,1,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,2,2,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,3,3,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,4,4,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,5,5,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(5,6,6,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(6,1,3,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(6,4,5,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,0,1,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,1,6,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,2,2,15.0,13,14,15);
INSERT INTO "ims_cell" VALUES(7,2,3,15.0,28,29,30);
INSERT INTO "ims_cell" VALUES(7,2,4,13.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,2,5,13.0,43,44,45);
INSERT INTO "ims_cell" VALUES(7,3,7,15.0,7,8,9);
INSERT INTO "ims_cell" VALUES(7,3,8,14.0,3,4,5);
INSERT INTO "ims_cell" VALUES(7,3,9,14.0,10,11,12);
INSERT INTO "ims_cell" VALUES(7,3,10,13.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,4,11,56.0,0,1,2);
INSERT INTO "ims_cell" VALUES(7,5,12,15.0,0,3,10);
INSERT INTO "ims_cell" VALUES(7,5,13,15.0,2,6,9);
INSERT INTO "ims_cell" VALUES(7,5,14,14.0,4,7,14);
INSERT INTO "ims_cell" VALUES(7,5,15,12.0,1,5,8);
CREATE TABLE ims_change (
	id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	operation TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	kept BOOLEAN NOT NULL, 
	gain DOUBLE, 
	reason TEXT NOT NULL, 
	clump TEXT NOT NULL, 
	example TEXT, 
	examples TEXT NOT NULL, 
	requests TEXT NOT NULL, 
	batch INTEGER, 
	source TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(step) REFERENCES ims_step (id)
);
INSERT INTO "ims_change" VALUES(1,2,'latent','halve NP P','split NP_6 from NP, P_7 from P: their halves go together',1,6.0659784000000172453e+01,'it shortens the description','["NP", "P"]','she saw her','["she saw her", "she saw us", "she saw them"]','[{"request": "AddClass", "name": "NP_6", "numeral": 6, "origins": ["NP"], "learned": true}, {"request": "AddClass", "name": "P_7", "numeral": 7, "origins": ["P"], "learned": true}, {"request": "ChangeRule", "number": 1, "right": [{"Word": ["S→NP·VP", false]}, 2, 4], "probability": 1.0}, {"request": "AddRule", "left": 6, "right": [{"Word": ["NP→P", false]}, 7], "probability": 1.0, "variant_of": 2}, {"request": "ChangeRule", "number": 2, "right": [{"Word": ["NP→P", false]}, 3], "probability": 1.0}, {"request": "AddRule", "left": 7, "right": [{"Word": ["P→''her", false]}], "probability": 0.26785714285714285, "variant_of": 3}, {"request": "DeleteRule", "number": 3}, {"request": "AddRule", "left": 7, "right": [{"Word": ["P→''them", false]}], "probability": 0.26785714285714285, "variant_of": 4}, {"request": "DeleteRule", "number": 4}, {"request": "ChangeRule", "number": 5, "right": [{"Word": ["P→''he", false]}], "probability": 0.26785714285714285}, {"request": "ChangeRule", "number": 6, "right": [{"Word": ["P→''we", false]}], "probability": 0.26785714285714285}, {"request": "AddRule", "left": 7, "right": [{"Word": ["P→''him", false]}], "probability": 0.25, "variant_of": 7}, {"request": "DeleteRule", "number": 7}, {"request": "ChangeRule", "number": 8, "right": [{"Word": ["P→''she", false]}], "probability": 0.23214285714285715}, {"request": "ChangeRule", "number": 9, "right": [{"Word": ["P→''they", false]}], "probability": 0.23214285714285715}, {"request": "AddRule", "left": 7, "right": [{"Word": ["P→''us", false]}], "probability": 0.2142857142857143, "variant_of": 10}, {"request": "DeleteRule", "number": 10}, {"request": "ChangeRule", "number": 11, "right": [{"Word": ["VP→V·NP", false]}, 5, 6], "probability": 1.0}]',1,NULL);
CREATE TABLE ims_class (
	version INTEGER NOT NULL, 
	numeral INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	origins TEXT, 
	label TEXT, 
	inline BOOLEAN NOT NULL, 
	learned BOOLEAN NOT NULL, 
	found TEXT, 
	PRIMARY KEY (version, numeral)
)
 WITHOUT ROWID

;
INSERT INTO "ims_class" VALUES(1,1,0,'S',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,2,1,'NP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,3,2,'P',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,4,3,'VP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(1,5,4,'V',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,1,0,'S',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,2,1,'NP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,3,2,'P',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,4,3,'VP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,5,4,'V',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(2,6,5,'NP_6','["NP"]',NULL,0,1,NULL);
INSERT INTO "ims_class" VALUES(2,7,6,'P_7','["P"]',NULL,0,1,NULL);
INSERT INTO "ims_class" VALUES(3,1,0,'S',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,2,1,'NP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,3,2,'P',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,4,3,'VP',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,5,4,'V',NULL,NULL,0,0,NULL);
INSERT INTO "ims_class" VALUES(3,6,5,'NP_6','["NP"]',NULL,0,1,NULL);
INSERT INTO "ims_class" VALUES(3,7,6,'P_7','["P"]',NULL,0,1,NULL);
CREATE TABLE ims_clump (
	step INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT, 
	size INTEGER NOT NULL, 
	members TEXT NOT NULL, 
	PRIMARY KEY (step, number)
);
CREATE TABLE ims_connection (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	first TEXT NOT NULL, 
	second TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (step, position)
)
 WITHOUT ROWID

;
CREATE TABLE ims_content (
	digest TEXT NOT NULL, 
	bytes BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "ims_content" VALUES('b2450a14a21027e5ab796176cd56f9fcde446254f4e19972f3dea030e6471cc5',X'2F2F2040636C61737320737461727420656E7472790A73746172743A20730A0A2F2F2040636C6173732073206E616D653D2253220A733A202253E286924E50C2B7565022206E702076700A0A2F2F2040636C617373206E70206E616D653D224E50220A6E703A20224E50E28692502220500A0A503A202250E2869227686522202020202020202F2F205B302E3236373835375D0A202020207C202250E2869227776522202020202F2F205B302E3236373835375D0A202020207C202250E2869227736865222020202F2F205B302E3233323134335D0A202020207C202250E2869227746865792220202F2F205B302E3233323134335D0A0A2F2F2040636C617373207670206E616D653D225650220A76703A20225650E2869256C2B74E50222056206E705F360A0A563A202256E28692276865617264222020202020202F2F205B302E3236373835375D0A202020207C202256E28692276D65742220202020202F2F205B302E32355D0A202020207C202256E286922768656C7065642220202F2F205B302E32355D0A202020207C202256E28692277361772220202020202F2F205B302E3233323134335D0A0A2F2F2040636C617373206E705F36206E616D653D224E505F3622206F726967696E733D5B224E50225D206C6561726E65640A6E705F363A20224E50E28692502220505F370A0A2F2F2040636C61737320505F37206F726967696E733D5B2250225D206C6561726E65640A505F373A202250E286922768657222202020202F2F205B302E3236373835375D0A202020207C202250E28692277468656D2220202F2F205B302E3236373835375D0A202020207C202250E286922768696D222020202F2F205B302E32355D0A202020207C202250E2869227757322202020202F2F205B302E3231343238365D0A0A2569676E6F7265202F5C732B2F0A');
CREATE TABLE ims_descent (
	version INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	event TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	other INTEGER, 
	PRIMARY KEY (version, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_descent" VALUES(2,0,'class','split',6,2);
INSERT INTO "ims_descent" VALUES(2,1,'class','split',7,3);
INSERT INTO "ims_descent" VALUES(2,2,'rule','deleted',3,NULL);
INSERT INTO "ims_descent" VALUES(2,3,'rule','deleted',4,NULL);
INSERT INTO "ims_descent" VALUES(2,4,'rule','deleted',7,NULL);
INSERT INTO "ims_descent" VALUES(2,5,'rule','deleted',10,NULL);
INSERT INTO "ims_descent" VALUES(2,6,'rule','changed',11,11);
INSERT INTO "ims_descent" VALUES(2,7,'rule','split',16,2);
INSERT INTO "ims_descent" VALUES(2,8,'rule','split',17,3);
INSERT INTO "ims_descent" VALUES(2,9,'rule','split',18,4);
INSERT INTO "ims_descent" VALUES(2,10,'rule','split',19,7);
INSERT INTO "ims_descent" VALUES(2,11,'rule','split',20,10);
CREATE TABLE ims_entropy (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	class TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (step, position)
)
 WITHOUT ROWID

;
CREATE TABLE ims_example (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (step, position)
);
INSERT INTO "ims_example" VALUES(2,0,'she saw her');
INSERT INTO "ims_example" VALUES(2,1,'she saw us');
INSERT INTO "ims_example" VALUES(2,2,'she saw them');
INSERT INTO "ims_example" VALUES(2,3,'she met her');
INSERT INTO "ims_example" VALUES(2,4,'she met him');
INSERT INTO "ims_example" VALUES(2,5,'she met us');
INSERT INTO "ims_example" VALUES(2,6,'she met them');
INSERT INTO "ims_example" VALUES(2,7,'she heard him');
INSERT INTO "ims_example" VALUES(2,8,'she heard us');
INSERT INTO "ims_example" VALUES(2,9,'she heard them');
INSERT INTO "ims_example" VALUES(2,10,'she helped her');
INSERT INTO "ims_example" VALUES(2,11,'she helped us');
INSERT INTO "ims_example" VALUES(2,12,'she helped them');
INSERT INTO "ims_example" VALUES(2,13,'he saw her');
INSERT INTO "ims_example" VALUES(2,14,'he saw him');
INSERT INTO "ims_example" VALUES(2,15,'he saw us');
INSERT INTO "ims_example" VALUES(2,28,'we saw her');
INSERT INTO "ims_example" VALUES(2,29,'we saw him');
INSERT INTO "ims_example" VALUES(2,30,'we saw them');
INSERT INTO "ims_example" VALUES(2,43,'they saw her');
INSERT INTO "ims_example" VALUES(2,44,'they saw him');
INSERT INTO "ims_example" VALUES(2,45,'they saw them');
INSERT INTO "ims_example" VALUES(3,0,'she saw her');
INSERT INTO "ims_example" VALUES(3,1,'she saw us');
INSERT INTO "ims_example" VALUES(3,2,'she saw them');
INSERT INTO "ims_example" VALUES(3,3,'she met her');
INSERT INTO "ims_example" VALUES(3,4,'she met him');
INSERT INTO "ims_example" VALUES(3,5,'she met us');
INSERT INTO "ims_example" VALUES(3,6,'she met them');
INSERT INTO "ims_example" VALUES(3,7,'she heard him');
INSERT INTO "ims_example" VALUES(3,8,'she heard us');
INSERT INTO "ims_example" VALUES(3,9,'she heard them');
INSERT INTO "ims_example" VALUES(3,10,'she helped her');
INSERT INTO "ims_example" VALUES(3,11,'she helped us');
INSERT INTO "ims_example" VALUES(3,12,'she helped them');
INSERT INTO "ims_example" VALUES(3,13,'he saw her');
INSERT INTO "ims_example" VALUES(3,14,'he saw him');
INSERT INTO "ims_example" VALUES(3,15,'he saw us');
INSERT INTO "ims_example" VALUES(3,28,'we saw her');
INSERT INTO "ims_example" VALUES(3,29,'we saw him');
INSERT INTO "ims_example" VALUES(3,30,'we saw them');
INSERT INTO "ims_example" VALUES(3,43,'they saw her');
INSERT INTO "ims_example" VALUES(3,44,'they saw him');
INSERT INTO "ims_example" VALUES(3,45,'they saw them');
CREATE TABLE ims_figure (
	step INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	value DOUBLE, 
	PRIMARY KEY (step, name), 
	FOREIGN KEY(step) REFERENCES ims_step (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_figure" VALUES(1,'bits_per_word',2,2.76040606666666699098e+00);
INSERT INTO "ims_figure" VALUES(1,'classes',9,5.0);
INSERT INTO "ims_figure" VALUES(1,'coverage',0,1.0);
INSERT INTO "ims_figure" VALUES(1,'coverage_without_guesses',1,1.0);
INSERT INTO "ims_figure" VALUES(1,'entropy',7,0.0);
INSERT INTO "ims_figure" VALUES(1,'grammar_bits',8,1334.480021);
INSERT INTO "ims_figure" VALUES(1,'held_out_bits',22,41.406091);
INSERT INTO "ims_figure" VALUES(1,'held_out_parsed',19,5.0);
INSERT INTO "ims_figure" VALUES(1,'held_out_parsed_without_guesses',20,5.0);
INSERT INTO "ims_figure" VALUES(1,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(1,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(1,'held_out_words',18,15.0);
INSERT INTO "ims_figure" VALUES(1,'rules',10,15.0);
INSERT INTO "ims_figure" VALUES(1,'shuffled_coverage',6,NULL);
INSERT INTO "ims_figure" VALUES(1,'training_bits',16,451.808756);
INSERT INTO "ims_figure" VALUES(1,'training_bits_per_word',5,2.68933783333333353837e+00);
INSERT INTO "ims_figure" VALUES(1,'training_coverage',3,1.0);
INSERT INTO "ims_figure" VALUES(1,'training_coverage_without_guesses',4,1.0);
INSERT INTO "ims_figure" VALUES(1,'training_parsed',13,56.0);
INSERT INTO "ims_figure" VALUES(1,'training_parsed_without_guesses',14,56.0);
INSERT INTO "ims_figure" VALUES(1,'training_sentences',11,56.0);
INSERT INTO "ims_figure" VALUES(1,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(1,'training_words',12,168.0);
INSERT INTO "ims_figure" VALUES(2,'bits_per_word',2,2.10131273333333323805e+00);
INSERT INTO "ims_figure" VALUES(2,'classes',9,7.0);
INSERT INTO "ims_figure" VALUES(2,'coverage',0,1.0);
INSERT INTO "ims_figure" VALUES(2,'coverage_without_guesses',1,1.0);
INSERT INTO "ims_figure" VALUES(2,'entropy',7,0.0);
INSERT INTO "ims_figure" VALUES(2,'grammar_bits',8,1384.547916);
INSERT INTO "ims_figure" VALUES(2,'held_out_bits',22,31.519691);
INSERT INTO "ims_figure" VALUES(2,'held_out_parsed',19,5.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_parsed_without_guesses',20,5.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(2,'held_out_words',18,15.0);
INSERT INTO "ims_figure" VALUES(2,'rules',10,16.0);
INSERT INTO "ims_figure" VALUES(2,'shuffled_coverage',6,NULL);
INSERT INTO "ims_figure" VALUES(2,'training_bits',16,341.081077);
INSERT INTO "ims_figure" VALUES(2,'training_bits_per_word',5,2.03024450595238104e+00);
INSERT INTO "ims_figure" VALUES(2,'training_coverage',3,1.0);
INSERT INTO "ims_figure" VALUES(2,'training_coverage_without_guesses',4,1.0);
INSERT INTO "ims_figure" VALUES(2,'training_parsed',13,56.0);
INSERT INTO "ims_figure" VALUES(2,'training_parsed_without_guesses',14,56.0);
INSERT INTO "ims_figure" VALUES(2,'training_sentences',11,56.0);
INSERT INTO "ims_figure" VALUES(2,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(2,'training_words',12,168.0);
INSERT INTO "ims_figure" VALUES(3,'bits_per_word',2,2.10131273333333323805e+00);
INSERT INTO "ims_figure" VALUES(3,'classes',9,7.0);
INSERT INTO "ims_figure" VALUES(3,'coverage',0,1.0);
INSERT INTO "ims_figure" VALUES(3,'coverage_without_guesses',1,1.0);
INSERT INTO "ims_figure" VALUES(3,'entropy',7,0.0);
INSERT INTO "ims_figure" VALUES(3,'grammar_bits',8,1384.547916);
INSERT INTO "ims_figure" VALUES(3,'held_out_bits',22,31.519691);
INSERT INTO "ims_figure" VALUES(3,'held_out_parsed',19,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_parsed_without_guesses',20,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_sentences',17,5.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_skipped',21,0.0);
INSERT INTO "ims_figure" VALUES(3,'held_out_words',18,15.0);
INSERT INTO "ims_figure" VALUES(3,'rules',10,16.0);
INSERT INTO "ims_figure" VALUES(3,'shuffled_coverage',6,NULL);
INSERT INTO "ims_figure" VALUES(3,'training_bits',16,341.081077);
INSERT INTO "ims_figure" VALUES(3,'training_bits_per_word',5,2.03024450595238104e+00);
INSERT INTO "ims_figure" VALUES(3,'training_coverage',3,1.0);
INSERT INTO "ims_figure" VALUES(3,'training_coverage_without_guesses',4,1.0);
INSERT INTO "ims_figure" VALUES(3,'training_parsed',13,56.0);
INSERT INTO "ims_figure" VALUES(3,'training_parsed_without_guesses',14,56.0);
INSERT INTO "ims_figure" VALUES(3,'training_sentences',11,56.0);
INSERT INTO "ims_figure" VALUES(3,'training_skipped',15,0.0);
INSERT INTO "ims_figure" VALUES(3,'training_words',12,168.0);
CREATE TABLE ims_file (
	version INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	PRIMARY KEY (version, digest), 
	FOREIGN KEY(version) REFERENCES ims_version (id), 
	FOREIGN KEY(digest) REFERENCES ims_content (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_file" VALUES(3,'b2450a14a21027e5ab796176cd56f9fcde446254f4e19972f3dea030e6471cc5','semantic.lark','lark');
CREATE TABLE ims_guide (
	run INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	text_id INTEGER NOT NULL, 
	PRIMARY KEY (run, kind)
)
 WITHOUT ROWID

;
CREATE TABLE ims_heading (
	tally INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	rule INTEGER, 
	place INTEGER, 
	class TEXT, 
	PRIMARY KEY (tally, side, position)
)
 WITHOUT ROWID

;
INSERT INTO "ims_heading" VALUES(1,0,0,'S',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,2,'P',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,0,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,0,'S',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,2,'P',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(1,1,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,0,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,0,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,1,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(2,1,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,0,0,'S -> "S→NP·VP" [NP] VP',1,1,'NP');
INSERT INTO "ims_heading" VALUES(3,0,1,'S -> "S→NP·VP" NP [VP]',1,2,'VP');
INSERT INTO "ims_heading" VALUES(3,0,2,'NP -> "NP→P" [P]',2,1,'P');
INSERT INTO "ims_heading" VALUES(3,0,3,'VP -> "VP→V·NP" [V] NP',11,1,'V');
INSERT INTO "ims_heading" VALUES(3,0,4,'VP -> "VP→V·NP" V [NP]',11,2,'NP');
INSERT INTO "ims_heading" VALUES(3,1,1,'NP -> "NP→P" P',2,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,2,'P -> "P→''her"',3,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,3,'P -> "P→''them"',4,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,4,'P -> "P→''he"',5,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,5,'P -> "P→''we"',6,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,6,'P -> "P→''him"',7,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,7,'P -> "P→''she"',8,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,8,'P -> "P→''they"',9,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,9,'P -> "P→''us"',10,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,10,'VP -> "VP→V·NP" V NP',11,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,11,'V -> "V→''heard"',12,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,12,'V -> "V→''met"',13,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,13,'V -> "V→''helped"',14,NULL,NULL);
INSERT INTO "ims_heading" VALUES(3,1,14,'V -> "V→''saw"',15,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,0,'S',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,2,'P',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,5,'NP_6',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,0,6,'P_7',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,0,'S',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,2,'P',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,5,'NP_6',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(5,1,6,'P_7',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(6,0,1,'NP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(6,0,4,'V',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(6,1,3,'VP',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(6,1,5,'NP_6',NULL,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,0,0,'S -> "S→NP·VP" [NP] VP',1,1,'NP');
INSERT INTO "ims_heading" VALUES(7,0,1,'S -> "S→NP·VP" NP [VP]',1,2,'VP');
INSERT INTO "ims_heading" VALUES(7,0,2,'NP -> "NP→P" [P]',2,1,'P');
INSERT INTO "ims_heading" VALUES(7,0,3,'VP -> "VP→V·NP" [V] NP_6',11,1,'V');
INSERT INTO "ims_heading" VALUES(7,0,4,'VP -> "VP→V·NP" V [NP_6]',11,2,'NP_6');
INSERT INTO "ims_heading" VALUES(7,0,5,'NP_6 -> "NP→P" [P_7]',16,1,'P_7');
INSERT INTO "ims_heading" VALUES(7,1,1,'NP -> "NP→P" P',2,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,2,'P -> "P→''he"',5,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,3,'P -> "P→''we"',6,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,4,'P -> "P→''she"',8,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,5,'P -> "P→''they"',9,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,6,'VP -> "VP→V·NP" V NP_6',11,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,7,'V -> "V→''heard"',12,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,8,'V -> "V→''met"',13,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,9,'V -> "V→''helped"',14,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,10,'V -> "V→''saw"',15,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,11,'NP_6 -> "NP→P" P_7',16,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,12,'P_7 -> "P→''her"',17,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,13,'P_7 -> "P→''them"',18,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,14,'P_7 -> "P→''him"',19,NULL,NULL);
INSERT INTO "ims_heading" VALUES(7,1,15,'P_7 -> "P→''us"',20,NULL,NULL);
CREATE TABLE ims_member (
	step INTEGER NOT NULL, 
	clump INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	count DOUBLE, 
	PRIMARY KEY (step, clump, position)
)
 WITHOUT ROWID

;
CREATE TABLE ims_offer (
	run INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	gap INTEGER NOT NULL, 
	sentences INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	gain DOUBLE NOT NULL, 
	tree_before TEXT NOT NULL, 
	tree_after TEXT NOT NULL, 
	PRIMARY KEY (run, position)
);
CREATE TABLE ims_operation (
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	account TEXT NOT NULL, 
	PRIMARY KEY (step, position)
);
INSERT INTO "ims_operation" VALUES(2,0,'identification','Examined 0 pairs of classes that coincide. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(2,1,'generalization','Examined 0 pairs of like classes. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(2,2,'latent','Kept 1 of 1.');
INSERT INTO "ims_operation" VALUES(3,0,'identification','Examined 0 pairs of classes that coincide. Nothing would repay its bits.');
INSERT INTO "ims_operation" VALUES(3,1,'generalization','Examined 0 pairs of like classes. Nothing would repay its bits.');
CREATE TABLE ims_outcome (
	run INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	status TEXT NOT NULL, 
	parses DOUBLE, 
	bits DOUBLE, 
	PRIMARY KEY (run, position)
);
CREATE TABLE ims_period (
	run INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	sentences BIGINT NOT NULL, 
	words BIGINT NOT NULL, 
	cumulative_sentences BIGINT NOT NULL, 
	cumulative_words BIGINT NOT NULL, 
	text_id INTEGER, 
	digests TEXT NOT NULL, 
	time TEXT NOT NULL, 
	PRIMARY KEY (run, number), 
	FOREIGN KEY(run) REFERENCES ims_run (id), 
	FOREIGN KEY(text_id) REFERENCES ims_text (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_period" VALUES(1,1,'trees.mrg',64,192,64,192,1,'["64:1f6adb9b0c9b039f5b"]','2027-01-04 23:22:53');
CREATE TABLE ims_revision (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO "ims_revision" VALUES('0002');
CREATE TABLE ims_rule (
	version INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	class TEXT NOT NULL, 
	right_side TEXT NOT NULL, 
	probability DOUBLE NOT NULL, 
	given DOUBLE NOT NULL, 
	line INTEGER NOT NULL, 
	superscripts TEXT, 
	alias TEXT, 
	symbols TEXT, 
	PRIMARY KEY (version, number)
)
 WITHOUT ROWID

;
INSERT INTO "ims_rule" VALUES(1,0,1,'S','"S→NP·VP" NP VP',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,1,2,'NP','"NP→P" P',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,2,3,'P','"P→''her"',1.33928571428571424606e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,3,4,'P','"P→''them"',1.33928571428571424606e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,4,5,'P','"P→''he"',1.33928571428571424606e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,5,6,'P','"P→''we"',1.33928571428571424606e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,6,7,'P','"P→''him"',0.125,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,7,8,'P','"P→''she"',1.16071428571428575393e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,8,9,'P','"P→''they"',1.16071428571428575393e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,9,10,'P','"P→''us"',1.07142857142857136909e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,10,11,'VP','"VP→V·NP" V NP',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,11,12,'V','"V→''heard"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,12,13,'V','"V→''met"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,13,14,'V','"V→''helped"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(1,14,15,'V','"V→''saw"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,0,1,'S','"S→NP·VP" NP VP',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,1,2,'NP','"NP→P" P',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,2,5,'P','"P→''he"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,3,6,'P','"P→''we"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,4,8,'P','"P→''she"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,5,9,'P','"P→''they"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,6,11,'VP','"VP→V·NP" V NP_6',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,7,12,'V','"V→''heard"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,8,13,'V','"V→''met"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,9,14,'V','"V→''helped"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,10,15,'V','"V→''saw"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,11,16,'NP_6','"NP→P" P_7',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,12,17,'P_7','"P→''her"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,13,18,'P_7','"P→''them"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,14,19,'P_7','"P→''him"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(2,15,20,'P_7','"P→''us"',2.14285714285714301574e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,0,1,'S','"S→NP·VP" NP VP',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,1,2,'NP','"NP→P" P',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,2,5,'P','"P→''he"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,3,6,'P','"P→''we"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,4,8,'P','"P→''she"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,5,9,'P','"P→''they"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,6,11,'VP','"VP→V·NP" V NP_6',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,7,12,'V','"V→''heard"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,8,13,'V','"V→''met"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,9,14,'V','"V→''helped"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,10,15,'V','"V→''saw"',2.32142857142857150787e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,11,16,'NP_6','"NP→P" P_7',1.0,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,12,17,'P_7','"P→''her"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,13,18,'P_7','"P→''them"',2.67857142857142849212e-01,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,14,19,'P_7','"P→''him"',0.25,0.0,0,NULL,NULL,NULL);
INSERT INTO "ims_rule" VALUES(3,15,20,'P_7','"P→''us"',2.14285714285714301574e-01,0.0,0,NULL,NULL,NULL);
CREATE TABLE ims_rule_use (
	version INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	count DOUBLE NOT NULL, 
	PRIMARY KEY (version, number)
)
 WITHOUT ROWID

;
INSERT INTO "ims_rule_use" VALUES(1,1,55.999999817);
INSERT INTO "ims_rule_use" VALUES(1,2,111.999949778);
INSERT INTO "ims_rule_use" VALUES(1,3,15.0);
INSERT INTO "ims_rule_use" VALUES(1,4,15.0);
INSERT INTO "ims_rule_use" VALUES(1,5,14.999999993);
INSERT INTO "ims_rule_use" VALUES(1,6,14.999999993);
INSERT INTO "ims_rule_use" VALUES(1,7,14.0);
INSERT INTO "ims_rule_use" VALUES(1,8,13.0);
INSERT INTO "ims_rule_use" VALUES(1,9,13.0);
INSERT INTO "ims_rule_use" VALUES(1,10,11.999999993);
INSERT INTO "ims_rule_use" VALUES(1,11,55.999999817);
INSERT INTO "ims_rule_use" VALUES(1,12,15.0);
INSERT INTO "ims_rule_use" VALUES(1,13,14.0);
INSERT INTO "ims_rule_use" VALUES(1,14,14.0);
INSERT INTO "ims_rule_use" VALUES(1,15,13.0);
INSERT INTO "ims_rule_use" VALUES(2,1,55.999999908);
INSERT INTO "ims_rule_use" VALUES(2,2,55.999987345);
INSERT INTO "ims_rule_use" VALUES(2,5,14.999999997);
INSERT INTO "ims_rule_use" VALUES(2,6,14.999999997);
INSERT INTO "ims_rule_use" VALUES(2,8,13.0);
INSERT INTO "ims_rule_use" VALUES(2,9,13.0);
INSERT INTO "ims_rule_use" VALUES(2,11,55.999999908);
INSERT INTO "ims_rule_use" VALUES(2,12,15.0);
INSERT INTO "ims_rule_use" VALUES(2,13,14.0);
INSERT INTO "ims_rule_use" VALUES(2,14,14.0);
INSERT INTO "ims_rule_use" VALUES(2,15,13.0);
INSERT INTO "ims_rule_use" VALUES(2,16,55.999987345);
INSERT INTO "ims_rule_use" VALUES(2,17,15.0);
INSERT INTO "ims_rule_use" VALUES(2,18,15.0);
INSERT INTO "ims_rule_use" VALUES(2,19,14.0);
INSERT INTO "ims_rule_use" VALUES(2,20,11.999999997);
CREATE TABLE ims_run (
	id INTEGER NOT NULL, 
	command TEXT NOT NULL, 
	level TEXT NOT NULL, 
	method TEXT NOT NULL, 
	name TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	dev_text INTEGER, 
	time TEXT NOT NULL, 
	sections TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(dev_text) REFERENCES ims_text (id)
);
INSERT INTO "ims_run" VALUES(1,'cycle','semantic','trees','trees','{"seed": 1965, "language": null, "cycle": {"control": "guarded", "cycles": 2, "operations": ["identification", "generalization", "generation", "specialization", "words", "latent"], "protect": [], "veto": [], "open": [], "closed": [], "rules": null, "classes": 100, "k": null, "tolerance": 0.001, "trials": 5, "steps": 10, "sample": 50000, "longest": 250}, "trees": {"shapes": true, "ending_words": 8, "rare": 50, "shape_weight": 0.3, "share": 0.01, "discount": 0.2, "word_share": 0.02, "word_discount": 1.0, "least_count": 0.3, "least_row": 0.1, "passes": null, "kept": 0.5, "subclasses": null, "grammars": null}, "parse": {"best": 1, "guess": true, "longest": 250, "beam": null, "exact": false, "posteriors": false, "morphs": false}, "experiment": {"strings": "types", "classes": "all", "threshold": 1.0, "orders": 30, "homeostat": false}, "words": {"bits": 6, "control": "exchange", "unit": "words", "keep_case": false, "punctuation": null, "prefixes": 1.0, "spelling": 1.0, "effort": 2, "core": 569}, "syntagma": {"control": "fitted", "runs": 3, "parameters": {"deviations": null, "occurrences": null, "shared": null, "overlap": null, "class_share": null, "word_share": null, "structure_share": null, "context_share": null, "log_level": null, "display_level": null}, "changes": {}, "keep_case": false, "opening": null, "closing": null, "sentence_ends": null, "class_names": []}, "bootstrap": {"classes": null, "morphs": true, "bits": null, "branching": null}, "morphs": {"control": "guarded", "approach": "morph", "cycles": null, "sweeps": 5, "classes": 12, "digraphs": [], "unspaced": false}, "semes": {"control": "guarded", "hypothesis": 1, "cycles": 40}}',1,NULL,'2027-01-04 23:22:53',NULL);
CREATE TABLE ims_sentence (
	text_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT, 
	PRIMARY KEY (text_id, position)
);
INSERT INTO "ims_sentence" VALUES(1,0,1,'she saw her','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["saw"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,1,2,'she saw him','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["saw"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,2,3,'she saw us','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["saw"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,3,4,'she saw them','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["saw"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,4,5,'she met her','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["met"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,5,6,'she met him','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["met"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,6,7,'she met us','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["met"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,7,8,'she met them','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["met"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,8,9,'she heard her','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["heard"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,9,10,'she heard him','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["heard"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,10,11,'she heard us','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["heard"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,11,12,'she heard them','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["heard"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,12,13,'she helped her','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["helped"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,13,14,'she helped him','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["helped"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,14,15,'she helped us','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["helped"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,15,16,'she helped them','[null,["P","V","P"],["S",[["NP",[["P",["she"]]]],["VP",[["V",["helped"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,16,17,'he saw her','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["saw"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,17,18,'he saw him','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["saw"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,18,19,'he saw us','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["saw"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,19,20,'he saw them','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["saw"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,20,21,'he met her','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["met"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,21,22,'he met him','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["met"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,22,23,'he met us','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["met"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,23,24,'he met them','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["met"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,24,25,'he heard her','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["heard"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,25,26,'he heard him','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["heard"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,26,27,'he heard us','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["heard"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,27,28,'he heard them','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["heard"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,28,29,'he helped her','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["helped"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,29,30,'he helped him','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["helped"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,30,31,'he helped us','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["helped"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,31,32,'he helped them','[null,["P","V","P"],["S",[["NP",[["P",["he"]]]],["VP",[["V",["helped"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,32,33,'we saw her','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["saw"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,33,34,'we saw him','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["saw"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,34,35,'we saw us','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["saw"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,35,36,'we saw them','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["saw"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,36,37,'we met her','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["met"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,37,38,'we met him','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["met"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,38,39,'we met us','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["met"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,39,40,'we met them','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["met"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,40,41,'we heard her','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["heard"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,41,42,'we heard him','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["heard"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,42,43,'we heard us','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["heard"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,43,44,'we heard them','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["heard"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,44,45,'we helped her','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["helped"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,45,46,'we helped him','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["helped"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,46,47,'we helped us','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["helped"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,47,48,'we helped them','[null,["P","V","P"],["S",[["NP",[["P",["we"]]]],["VP",[["V",["helped"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,48,49,'they saw her','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["saw"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,49,50,'they saw him','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["saw"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,50,51,'they saw us','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["saw"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,51,52,'they saw them','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["saw"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,52,53,'they met her','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["met"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,53,54,'they met him','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["met"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,54,55,'they met us','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["met"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,55,56,'they met them','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["met"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,56,57,'they heard her','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["heard"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,57,58,'they heard him','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["heard"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,58,59,'they heard us','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["heard"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,59,60,'they heard them','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["heard"]],["NP",[["P",["them"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,60,61,'they helped her','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["helped"]],["NP",[["P",["her"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,61,62,'they helped him','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["helped"]],["NP",[["P",["him"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,62,63,'they helped us','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["helped"]],["NP",[["P",["us"]]]]]]]]]');
INSERT INTO "ims_sentence" VALUES(1,63,64,'they helped them','[null,["P","V","P"],["S",[["NP",[["P",["they"]]]],["VP",[["V",["helped"]],["NP",[["P",["them"]]]]]]]]]');
CREATE TABLE ims_step (
	id INTEGER NOT NULL, 
	run INTEGER NOT NULL, 
	cycle INTEGER NOT NULL, 
	cause TEXT NOT NULL, 
	period INTEGER NOT NULL, 
	version INTEGER, 
	restored INTEGER, 
	stable BOOLEAN NOT NULL, 
	basis TEXT NOT NULL, 
	time TEXT NOT NULL, 
	k DOUBLE, 
	draft TEXT, 
	ending TEXT, 
	reason TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(run) REFERENCES ims_run (id), 
	FOREIGN KEY(version) REFERENCES ims_version (id), 
	FOREIGN KEY(restored) REFERENCES ims_version (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_step" VALUES(1,1,0,'start',1,1,NULL,0,'','2027-01-04 23:22:53',NULL,NULL,NULL,NULL);
INSERT INTO "ims_step" VALUES(2,1,1,'cycle',1,2,NULL,0,'62c15705a9f4b4e6ec17922174a5e40e4a3139d44801929ee4dc29d935c33d90','2027-01-04 23:22:55',1.0,NULL,NULL,NULL);
INSERT INTO "ims_step" VALUES(3,1,2,'cycle',1,3,NULL,1,'62c15705a9f4b4e6ec17922174a5e40e4a3139d44801929ee4dc29d935c33d90','2027-01-04 23:22:55',1.0,NULL,'stable',NULL);
CREATE TABLE ims_tally (
	id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	relation TEXT NOT NULL, 
	first_kind TEXT NOT NULL, 
	second_kind TEXT NOT NULL, 
	version INTEGER, 
	first_period INTEGER NOT NULL, 
	period INTEGER NOT NULL, 
	sentences BIGINT NOT NULL, 
	words BIGINT NOT NULL, 
	total DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(step) REFERENCES ims_step (id), 
	FOREIGN KEY(version) REFERENCES ims_version (id)
)
 WITHOUT ROWID

;
INSERT INTO "ims_tally" VALUES(1,2,'coincidence','class','class',1,1,1,56,168,392.0);
INSERT INTO "ims_tally" VALUES(2,2,'concatenation','class','class',1,1,1,56,168,112.0);
INSERT INTO "ims_tally" VALUES(3,2,'application','place','rule',1,1,1,56,168,336.0);
INSERT INTO "ims_tally" VALUES(4,2,'unlisted','class','word',1,1,1,56,168,0.0);
INSERT INTO "ims_tally" VALUES(5,3,'coincidence','class','class',2,1,1,56,168,392.0);
INSERT INTO "ims_tally" VALUES(6,3,'concatenation','class','class',2,1,1,56,168,112.0);
INSERT INTO "ims_tally" VALUES(7,3,'application','place','rule',2,1,1,56,168,336.0);
INSERT INTO "ims_tally" VALUES(8,3,'unlisted','class','word',2,1,1,56,168,0.0);
CREATE TABLE ims_text (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_text" VALUES(1,'91a4454ec678a86ed3d7c8ae8fc56a506b375718467db7d88511550e42f7f188');
CREATE TABLE ims_version (
	id INTEGER NOT NULL, 
	parent INTEGER, 
	start TEXT NOT NULL, 
	classes INTEGER NOT NULL, 
	rules INTEGER NOT NULL, 
	last_rule_number INTEGER NOT NULL, 
	last_numeral INTEGER NOT NULL, 
	source_name TEXT, 
	source_format TEXT, 
	source_digest TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(parent) REFERENCES ims_version (id), 
	FOREIGN KEY(source_digest) REFERENCES ims_content (digest)
)
 WITHOUT ROWID

;
INSERT INTO "ims_version" VALUES(1,NULL,'S',5,15,15,5,NULL,NULL,NULL);
INSERT INTO "ims_version" VALUES(2,1,'S',7,16,20,7,NULL,NULL,NULL);
INSERT INTO "ims_version" VALUES(3,2,'S',7,16,20,7,NULL,NULL,NULL);
CREATE TABLE ims_veto (
	"key" TEXT NOT NULL, 
	time TEXT NOT NULL, 
	PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
CREATE INDEX ix_ims_step_run ON ims_step (run);
CREATE INDEX ix_ims_step_version ON ims_step (version);
CREATE INDEX ix_ims_tally_step ON ims_tally (step);
CREATE INDEX ix_ims_change_step ON ims_change (step);
CREATE VIEW runs AS 
        SELECT r.id AS run, r.command, r.level, r.method, r.name, CAST(r.finished AS INTEGER) AS finished,
               (SELECT COALESCE(MAX(cycle), 0) FROM ims_step s WHERE s.run = r.id AND draft IS NULL)
               AS cycles,
               (SELECT COUNT(*) FROM ims_period p WHERE p.run = r.id) AS periods,
               (SELECT MAX(version) FROM ims_step s WHERE s.run = r.id) AS version,
               r.time, r.settings
        FROM ims_run r;
CREATE VIEW periods AS 
        SELECT run, number AS period, name, sentences, words, cumulative_sentences, cumulative_words, time
        FROM ims_period;
CREATE VIEW grammars AS 
        SELECT s.run, r.level, s.cycle, v.id AS version, v.parent, r.name, s.cause, s.restored, s.period, v.start,
               v.classes, v.rules, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'coverage') AS coverage, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'bits_per_word') AS bits_per_word,
               (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'entropy') AS entropy, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'grammar_bits') AS grammar_bits, CAST(s.stable AS INTEGER) AS stable, s.time,
               s.k, s.ending, s.reason, (SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = 'shuffled_coverage') AS shuffled_coverage
        FROM ims_version v JOIN ims_step s ON s.version = v.id JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW classes AS 
        SELECT s.run, r.level, s.cycle, c.version, c.numeral, c.name, c.origins, c.label,
               CAST(c.learned AS INTEGER) AS learned
        FROM ims_class c JOIN ims_step s ON s.version = c.version JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW rules AS 
        SELECT s.run, r.level, s.cycle, u.version, u.number, u.class, u.right_side,
               rtrim(u.class || ' -> ' || u.right_side) AS rule, u.probability, u.given, u.superscripts,
               CASE WHEN u.version NOT IN (SELECT t.version FROM ims_tally t JOIN ims_step d ON d.id = t.step WHERE d.draft IS NOT NULL) THEN
               COALESCE((SELECT count FROM ims_rule_use WHERE version = u.version AND number = u.number),
                        (SELECT 0.0 FROM ims_rule_use WHERE version = u.version LIMIT 1)) END AS uses
        FROM ims_rule u JOIN ims_step s ON s.version = u.version JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW lineage AS 
        SELECT s.run, r.level, s.cycle, d.version, d.kind, d.event, d.number,
               CASE d.kind
        WHEN 'class' THEN (SELECT name FROM ims_class WHERE version = CASE WHEN d.event IN ('deleted', 'merged') THEN v.parent ELSE v.id END AND numeral = d.number)
        ELSE (SELECT rtrim(class || ' -> ' || right_side) FROM ims_rule
              WHERE version = CASE WHEN d.event IN ('deleted', 'merged') THEN v.parent ELSE v.id END AND number = d.number)
        END
               AS name, d.other AS other_number,
               CASE d.kind
        WHEN 'class' THEN (SELECT name FROM ims_class WHERE version = CASE WHEN d.event = 'merged' THEN v.id ELSE v.parent END AND numeral = d.other)
        ELSE (SELECT rtrim(class || ' -> ' || right_side) FROM ims_rule
              WHERE version = CASE WHEN d.event = 'merged' THEN v.id ELSE v.parent END AND number = d.other)
        END AS other
        FROM ims_descent d JOIN ims_version v ON v.id = d.version
        JOIN ims_step s ON s.version = v.id JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW coincidence AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.name AS first, b.name AS second, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'coincidence' AND s.cause = 'cycle';
CREATE VIEW concatenation AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.name AS first, b.name AS second, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'concatenation' AND s.cause = 'cycle';
CREATE VIEW application AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, a.class, a.name AS place, a.rule AS place_rule, a.place AS superscript, b.name AS rule, b.rule AS rule_number, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.relation = 'application' AND s.cause = 'cycle';
CREATE VIEW statistics AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, t.relation, a.name AS first, b.name AS second, t.first_kind, t.second_kind, a.rule AS first_rule, b.rule AS second_rule, a.class, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE s.cause = 'cycle';
CREATE VIEW period_statistics AS 
        SELECT s.run, r.level, s.cycle, t.period, t.version, t.relation, a.name AS first, b.name AS second, t.first_kind, t.second_kind, a.rule AS first_rule, b.rule AS second_rule, a.class, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example2) AS example2, (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example3) AS example3
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE s.cause <> 'cycle';
CREATE VIEW factors AS 
        SELECT s.run, r.level, s.cycle, t.first_period, t.period, t.version, t.relation, t.sentences, t.words, t.total
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW figures AS 
        SELECT s.run, r.level, s.cycle, s.period, s.version, f.name, f.value
        FROM ims_figure f JOIN ims_step s ON s.id = f.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW clumps AS 
        SELECT s.run, r.level, s.cycle, s.period, c.number AS clump, c.relation, c.kind, c.name, c.size, c.members
        FROM ims_clump c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW members AS 
        SELECT s.run, r.level, s.cycle, s.period, c.number AS clump, c.relation, c.kind, c.name, m.name AS member, m.count
        FROM ims_member m JOIN ims_clump c ON c.step = m.step AND c.number = m.clump
        JOIN ims_step s ON s.id = m.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW connections AS 
        SELECT s.run, r.level, s.cycle, s.period, c.relation, c.first, c.second, c.value AS connection
        FROM ims_connection c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW entropies AS 
        SELECT s.run, r.level, s.cycle, s.period, e.class, e.value AS entropy
        FROM ims_entropy e JOIN ims_step s ON s.id = e.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW operations AS 
        SELECT s.run, r.level, s.cycle, s.period, o.name AS operation, o.account
        FROM ims_operation o JOIN ims_step s ON s.id = o.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW requests AS 
        SELECT s.run, r.level, s.cycle, s.period, s.version, c.id AS request, c.operation, c.key, c.summary,
               CAST(c.kept AS INTEGER) AS kept, c.gain, c.reason, c.clump, c.example, c.examples, c.requests,
               c.batch, c.source
        FROM ims_change c JOIN ims_step s ON s.id = c.step JOIN ims_run r ON r.id = s.run AND s.draft IS NULL;
CREATE VIEW sentences AS 
        SELECT p.run, p.number AS period, n.position + 1 AS sentence, n.line, n.text
        FROM ims_period p JOIN ims_sentence n ON n.text_id = p.text_id;
CREATE VIEW guides AS 
        SELECT g.run, g.kind, n.line, n.text, n.detail
        FROM ims_guide g JOIN ims_sentence n ON n.text_id = g.text_id;
CREATE VIEW outcomes AS SELECT run, position + 1 AS sentence, line, text, status, parses, bits FROM ims_outcome;
CREATE VIEW offers AS 
        SELECT run, position + 1 AS offer, gap, sentences, key, gain, tree_before, tree_after
        FROM ims_offer;
CREATE VIEW files AS 
        SELECT s.run, f.version, f.name, f.format, f.digest AS sha256, c.bytes
        FROM ims_file f JOIN ims_content c ON c.digest = f.digest JOIN ims_step s ON s.version = f.version;
CREATE VIEW vetoes AS SELECT key, time FROM ims_veto;
COMMIT;
